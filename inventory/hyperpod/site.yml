# For the controller: `wooly-provision apply site.yml`. docs/cloud.md describes this folder.
- import_playbook: wooly.provision.site
