-- The solver's estimate, from 1 to 5. Null in a contest, and until the revision has a proof.
ALTER TABLE revisions ADD COLUMN difficulty REAL CHECK (difficulty BETWEEN 1 AND 5);
