-- What an admin has named the site. Null until one has.
ALTER TABLE site ADD COLUMN name TEXT;
