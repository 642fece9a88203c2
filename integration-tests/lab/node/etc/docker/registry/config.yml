# Open to every host of the lab, for tests of pulling. Start it with: systemctl start docker-registry
version: 0.1
storage:
  filesystem:
    rootdirectory: /var/lib/docker-registry
http:
  addr: :5000
