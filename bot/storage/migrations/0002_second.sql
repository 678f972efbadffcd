-- Records and stories upgrade as they are read. Release 1 can't read what is written from here on.

-- A channel never leaves a table of its own, and gets none while it is linked to another.
INSERT OR IGNORE INTO channels (id, table_id) SELECT id, id FROM tables;
CREATE TRIGGER one_table_a_channel BEFORE INSERT ON channels
WHEN EXISTS (SELECT 1 FROM channels WHERE id = new.id AND (table_id = id OR new.table_id = new.id))
BEGIN
    SELECT raise(ABORT, 'channel taken');
END;

-- Each table knows which of its places are private threads.
INSERT INTO records (table_id, key, data)
SELECT DISTINCT table_id, 'private:' || channel, '{"version":1,"data":{}}' FROM journal WHERE private;

-- Set for a server that plays without the bot as a member. `at` is then when it last played.
ALTER TABLE departures ADD COLUMN playing INTEGER NOT NULL DEFAULT 0;

-- How much each server stores, in characters of JSON.
CREATE TABLE usage (
    guild INTEGER PRIMARY KEY,
    size INTEGER NOT NULL
);
CREATE VIEW table_sizes AS SELECT id, guild,
    (SELECT total(length(data)) FROM records WHERE table_id = tables.id)
    + (SELECT total(length(story) + length(thrown) + length(coalesce(before, ''))) FROM journal WHERE table_id = tables.id)
    AS size
FROM tables;
INSERT INTO usage SELECT guild, sum(size) FROM table_sizes GROUP BY guild;

CREATE TRIGGER table_added AFTER INSERT ON tables BEGIN
    INSERT OR IGNORE INTO usage VALUES (new.guild, 0);
END;
CREATE TRIGGER table_dropped BEFORE DELETE ON tables BEGIN
    UPDATE usage SET size = size - (SELECT size FROM table_sizes WHERE id = old.id) WHERE guild = old.guild;
    DELETE FROM usage WHERE guild = old.guild AND NOT EXISTS (SELECT 1 FROM tables WHERE guild = old.guild AND id != old.id);
END;

CREATE TRIGGER record_added AFTER INSERT ON records BEGIN
    UPDATE usage SET size = size + length(new.data) WHERE guild = (SELECT guild FROM tables WHERE id = new.table_id);
END;
CREATE TRIGGER record_changed AFTER UPDATE ON records BEGIN
    UPDATE usage SET size = size + length(new.data) - length(old.data)
    WHERE guild = (SELECT guild FROM tables WHERE id = new.table_id);
END;
CREATE TRIGGER record_dropped AFTER DELETE ON records BEGIN
    UPDATE usage SET size = size - length(old.data) WHERE guild = (SELECT guild FROM tables WHERE id = old.table_id);
END;

CREATE TRIGGER entry_added AFTER INSERT ON journal BEGIN
    UPDATE usage SET size = size + length(new.story) + length(new.thrown) + length(coalesce(new.before, ''))
    WHERE guild = (SELECT guild FROM tables WHERE id = new.table_id);
END;
CREATE TRIGGER entry_changed AFTER UPDATE OF story, thrown, before ON journal BEGIN
    UPDATE usage SET size = size + length(new.story) + length(new.thrown) + length(coalesce(new.before, ''))
        - length(old.story) - length(old.thrown) - length(coalesce(old.before, ''))
    WHERE guild = (SELECT guild FROM tables WHERE id = new.table_id);
END;
CREATE TRIGGER entry_dropped AFTER DELETE ON journal BEGIN
    UPDATE usage SET size = size - length(old.story) - length(old.thrown) - length(coalesce(old.before, ''))
    WHERE guild = (SELECT guild FROM tables WHERE id = old.table_id);
END;

-- Each fight's pinned message. A row outlasts its fight or its table until the message has been taken down.
CREATE TABLE trackers (
    table_id INTEGER NOT NULL,
    fight TEXT NOT NULL, -- The key of its record.
    channel INTEGER NOT NULL,
    message INTEGER NOT NULL,
    PRIMARY KEY (table_id, fight)
) WITHOUT ROWID;

-- Set for what a GM did offstage. Players aren't told even that it happened.
ALTER TABLE journal ADD COLUMN backstage INTEGER NOT NULL DEFAULT 0;

-- Each GM's own NPCs and encounters, as versioned JSON.
CREATE TABLE bestiary (
    person INTEGER NOT NULL,
    system TEXT NOT NULL,
    name TEXT NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (person, system, name)
);

-- The messages that each post was sent as. An ordinary message that was added to the record has no channel.
CREATE TABLE posted (
    message INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL,
    entry INTEGER NOT NULL,
    guild INTEGER,
    channel INTEGER,
    parent INTEGER,
    webhook INTEGER, -- NULL if the bot sent it under its own name.
    FOREIGN KEY (table_id, entry) REFERENCES journal ON DELETE CASCADE
);
CREATE INDEX posted_by_entry ON posted (table_id, entry);
INSERT OR IGNORE INTO posted (message, table_id, entry, guild, channel)
SELECT message, table_id, number, guild, channel FROM journal JOIN tables ON tables.id = table_id
WHERE message IS NOT NULL AND json_extract(story, '$.data.speech');

-- What a table's GMs are told only once.
CREATE TABLE advice (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    subject TEXT NOT NULL,
    PRIMARY KEY (table_id, subject)
) WITHOUT ROWID;

-- A table's entries after this number are no part of it: they are being imported or deleted, a piece at a time.
CREATE TABLE loose_entries (
    table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    after INTEGER NOT NULL
);
