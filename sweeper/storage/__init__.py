"""The store, the records and board files. All the SQL is here."""
