only_default: default
over_defaults: default
