scrape_configs:
  # The dashboard selects this job by its name.
  - job_name: canteen
    scrape_interval: 15s
    static_configs:
      # Each server's CANTEEN_METRICS_LISTEN, never the load balancer: every server counts for itself.
      - targets: ["canteen-1:9464", "canteen-2:9464"]
