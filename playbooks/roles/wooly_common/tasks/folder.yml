# Makes the folder for wooly_file if it is missing, readable whatever the umask. One that is there keeps its mode.
# Import it as tasks: as a role, it would define this role's handlers anew, under the importer's condition.

- name: Look for the folder
  stat:
    path: "{{ wooly_file | dirname }}"
    follow: true
    get_mime: false
    get_attributes: false
  register: wooly_folder

- name: Make the folder
  file:
    path: "{{ wooly_file | dirname }}"
    state: directory
    mode: "0755"
  when: not wooly_folder.stat.exists
