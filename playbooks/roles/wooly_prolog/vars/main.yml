wooly_prolog_unseen: >-
  {{ wooly_prolog_path }} is on {{ wooly_prolog_writer or wooly_controller }} and not here, although wooly_prolog_shared is
  true. Mount its file system on this node.
