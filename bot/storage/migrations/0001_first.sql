CREATE TABLE tables (
    id INTEGER PRIMARY KEY, -- The channel that it was made in.
    guild INTEGER NOT NULL
);
CREATE INDEX tables_by_guild ON tables (guild);

-- A table's own channel, and those linked to it.
CREATE TABLE channels (
    id INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE
);
CREATE INDEX channels_by_table ON channels (table_id);

-- Settings, characters, the fight and calls, each as versioned JSON.
CREATE TABLE records (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    key TEXT NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (table_id, key)
) WITHOUT ROWID;

CREATE TABLE journal (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number INTEGER NOT NULL,
    interaction INTEGER UNIQUE, -- NULL for imported history.
    actor INTEGER NOT NULL,
    actor_name TEXT NOT NULL,
    at INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    private INTEGER NOT NULL, -- Made in a private thread.
    message INTEGER,
    undone INTEGER NOT NULL,
    story TEXT NOT NULL,
    thrown TEXT NOT NULL,
    before TEXT, -- The records as they were. NULL if there is nothing that can be taken back.
    PRIMARY KEY (table_id, number)
);
CREATE INDEX journal_by_actor ON journal (actor, table_id, number);
CREATE INDEX journal_to_undo ON journal (table_id, number) WHERE before IS NOT NULL AND NOT undone;

CREATE TABLE reminders (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    wait TEXT NOT NULL,
    due INTEGER NOT NULL,
    sent INTEGER NOT NULL,
    PRIMARY KEY (table_id, wait)
) WITHOUT ROWID;
CREATE INDEX reminders_by_due ON reminders (due);

CREATE TABLE saved_rolls (
    person INTEGER NOT NULL,
    name TEXT NOT NULL,
    roll TEXT NOT NULL,
    PRIMARY KEY (person, name)
) WITHOUT ROWID;

-- Servers that have removed the bot, and when.
CREATE TABLE departures (
    guild INTEGER PRIMARY KEY,
    at INTEGER NOT NULL
);
