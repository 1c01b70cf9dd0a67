# Copies commits off this machine twice a second. See "Replication" in docs/deployment.md.
# analytics.db is derived from this database, and so needs no copy.
dbs:
  - path: ${TURNSTONE_DATA}/turnstone.db
    monitor-interval: 500ms
    replica:
      url: ${TURNSTONE_REPLICA}
      sync-interval: 500ms

# A replica holds players who have since deleted their accounts, so it forgets as the backups do.
snapshot:
  interval: 24h
  retention: 168h
