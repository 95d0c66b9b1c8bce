load_from:
  - python_module:
      module_name: house_assets.definitions
      location_name: house_assets
