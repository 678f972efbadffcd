-- bot/upgrades/database.py fills in what is added here, in the same transaction.

-- Whom an entry concerns, by id, and what it did to each.
ALTER TABLE journal ADD COLUMN concerns TEXT NOT NULL DEFAULT '';
-- Set if it holds anything that only the GMs, or its actor, may know.
ALTER TABLE journal ADD COLUMN secret INTEGER NOT NULL DEFAULT 0;
CREATE INDEX journal_secrets ON journal (table_id, number) WHERE secret;
-- Set if it came from a player's file of a private scene. Nobody vouches for it, so it counts only in its thread.
ALTER TABLE journal ADD COLUMN confined INTEGER NOT NULL DEFAULT 0;
CREATE INDEX journal_confined ON journal (table_id) WHERE confined;
DROP INDEX journal_by_actor;
CREATE INDEX journal_by_actor ON journal (actor, table_id, number, channel);

-- What else an entry can be found by: the rows that it changed, the call that it answers, and so on.
CREATE TABLE subjects (
    table_id INTEGER NOT NULL,
    entry INTEGER NOT NULL,
    relation TEXT NOT NULL,
    subject TEXT NOT NULL,
    PRIMARY KEY (table_id, entry, relation, subject),
    FOREIGN KEY (table_id, entry) REFERENCES journal ON DELETE CASCADE
) WITHOUT ROWID;
-- Nearly every command changes rows, and would be slowed by a second index.
CREATE INDEX rare_subjects ON subjects (table_id, relation, subject, entry) WHERE relation != 'changes';

-- Everyone of whom a table holds anything.
CREATE TABLE people (
    person INTEGER NOT NULL,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    PRIMARY KEY (person, table_id)
) WITHOUT ROWID;
CREATE INDEX people_by_table ON people (table_id);

-- Work that was committed with a change, and is still to be done. Each queue is done in order.
CREATE TABLE errands (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    queue TEXT NOT NULL,
    interaction INTEGER NOT NULL, -- The command that asked for it.
    table_id INTEGER NOT NULL, -- It may outlast its table.
    message INTEGER, -- The one that it is to delete.
    kind TEXT NOT NULL,
    data TEXT NOT NULL
);
CREATE INDEX errands_by_queue ON errands (queue, id);

-- When Discord deleted the channel. A table with no other channel is kept for a while longer.
ALTER TABLE channels ADD COLUMN deleted_at INTEGER;

-- Uploaded portraits. One is kept for as long as any table or bestiary holds it.
CREATE TABLE pictures (
    digest TEXT PRIMARY KEY,
    data BLOB NOT NULL,
    -- A message of the bot's that has it as a file, since a webhook's avatar has to be a link.
    guild INTEGER,
    channel INTEGER,
    message INTEGER,
    link TEXT
);
CREATE TABLE table_pictures (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    person INTEGER NOT NULL, -- Whose character has had it. 0 for an NPC.
    digest TEXT NOT NULL,
    size INTEGER NOT NULL,
    PRIMARY KEY (table_id, person, digest)
) WITHOUT ROWID;
CREATE TABLE bestiary_pictures (
    person INTEGER NOT NULL,
    system TEXT NOT NULL,
    digest TEXT NOT NULL,
    PRIMARY KEY (person, system, digest)
) WITHOUT ROWID;
CREATE TRIGGER picture_added AFTER INSERT ON table_pictures BEGIN
    UPDATE usage SET size = size + new.size WHERE guild = (SELECT guild FROM tables WHERE id = new.table_id);
END;
CREATE TRIGGER picture_dropped AFTER DELETE ON table_pictures BEGIN
    UPDATE usage SET size = size - old.size WHERE guild = (SELECT guild FROM tables WHERE id = old.table_id);
END;

-- A server's usage counts the new column and the pictures too.
DROP VIEW table_sizes;
CREATE VIEW table_sizes AS SELECT id, guild,
    (SELECT total(length(data)) FROM records WHERE table_id = tables.id)
    + (SELECT total(length(story) + length(thrown) + length(coalesce(before, '')) + length(concerns))
       FROM journal WHERE table_id = tables.id)
    + (SELECT total(size) FROM table_pictures WHERE table_id = tables.id)
    AS size
FROM tables;

DROP TRIGGER entry_added;
CREATE TRIGGER entry_added AFTER INSERT ON journal BEGIN
    UPDATE usage SET size = size
        + length(new.story) + length(new.thrown) + length(coalesce(new.before, '')) + length(new.concerns)
    WHERE guild = (SELECT guild FROM tables WHERE id = new.table_id);
END;
DROP TRIGGER entry_changed;
CREATE TRIGGER entry_changed AFTER UPDATE OF story, thrown, before, concerns ON journal BEGIN
    UPDATE usage SET size = size
        + length(new.story) + length(new.thrown) + length(coalesce(new.before, '')) + length(new.concerns)
        - length(old.story) - length(old.thrown) - length(coalesce(old.before, '')) - length(old.concerns)
    WHERE guild = (SELECT guild FROM tables WHERE id = new.table_id);
END;
DROP TRIGGER entry_dropped;
CREATE TRIGGER entry_dropped AFTER DELETE ON journal BEGIN
    UPDATE usage SET size = size
        - length(old.story) - length(old.thrown) - length(coalesce(old.before, '')) - length(old.concerns)
    WHERE guild = (SELECT guild FROM tables WHERE id = old.table_id);
END;

-- The commands as Discord last took them, so that they aren't sent again unchanged.
CREATE TABLE syncs (
    application INTEGER PRIMARY KEY,
    digest TEXT NOT NULL
);
