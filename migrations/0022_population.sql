-- The simulated player that a bot stands in for, as `sim-SEED-NUMBER`. Such a player has no row
-- in `players`, and so can have no rank, rating or progress.
ALTER TABLE seats ADD COLUMN simulated_player TEXT;

CREATE INDEX seats_by_simulated_player ON seats (simulated_player)
WHERE simulated_player IS NOT NULL;
