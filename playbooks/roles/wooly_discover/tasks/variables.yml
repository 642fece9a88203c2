- name: Check the variables
  wooly_variables:
    given: "{{ dict(wooly_given | zip(query('vars', *wooly_given))) }}"
    groups: "{{ group_names }}"
    knows_writer: "{{ not wooly_prolog_writer or wooly_prolog_writer in groups.all }}"
