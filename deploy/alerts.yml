# Prometheus rules, for a job named cupmachine that scrapes /metrics on every node.
# A range holds several scrapes at the default of one a minute, since increase() needs two.
groups:
  - name: cupmachine
    rules:
      - alert: CupmachineNodeDown
        expr: up{job="cupmachine"} == 0
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.instance }} does not answer. Read its log."

      - alert: CupmachineCommitsFailing
        expr: increase(cupmachine_commit_failures_total[5m]) > 0
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.instance }} has failed to save, which pauses play. Check the disk and the database."

      - alert: CupmachineLeaseLost
        expr: cupmachine_lease_held == 0
        for: 30s
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.instance }} has lost its lease and runs no room. Check its way to PostgreSQL."

      - alert: CupmachineCommitsSlow
        expr: histogram_quantile(0.99, rate(cupmachine_commit_seconds_bucket[5m])) > 0.1
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "One commit in 100 on {{ $labels.instance }} takes over 100 ms, and players wait for it. Check the disk."

      - alert: CupmachineRoomsFailing
        expr: increase(cupmachine_room_failures_total[15m]) > 3
        labels:
          severity: warning
        annotations:
          summary: "Rooms on {{ $labels.instance }} keep reloading. Its log has the cause."

      - alert: CupmachineRelaysFailing
        expr: increase(cupmachine_relay_failures_total[4m]) > 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} cannot reach another node. Check --advertise and the firewall."

      - alert: CupmachineNearlyFull
        expr: cupmachine_connections > 16000
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} is near the default of 20,000 connections. Raise --max-connections and this rule, or add a node."

      - alert: CupmachineAgentsWaiting
        expr: cupmachine_waiting_jobs > 50
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "Agents on {{ $labels.instance }} are waiting for a core. Lower --think-time or add cores."
