"""All the SQL. A table is stored as JSON records, beside a journal of every command."""
