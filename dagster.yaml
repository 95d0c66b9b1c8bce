# For `dagster dev` in this folder. `house-assets ui` uses data/dagster/dagster.yaml.
telemetry:
  enabled: false
nux:
  enabled: false
