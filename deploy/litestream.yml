# Copies commits off this machine twice a second. See "Replication" in docs/deployment.md.
# analytics.db is derived from this database, and so needs no copy.
dbs:
  - path: ${TURNSTONE_DATA}/turnstone.db
    monitor-interval: 500ms
    # `turnstone serve --litestream on` allows a checkpoint once the log has this many pages.
    min-checkpoint-page-count: 4000
    checkpoint-interval: 0s
    truncate-page-n: 0
    replica:
      url: ${TURNSTONE_REPLICA}
      sync-interval: 500ms

# The server asks for those checkpoints here.
socket:
  enabled: true
  path: ${TURNSTONE_DATA}/litestream.sock

# A replica holds players who have since deleted their accounts, so it forgets as the backups do.
snapshot:
  interval: 24h
  retention: 168h
