package org.woolyprovision.engine.variables;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.playbook.Keywords;
import org.woolyprovision.engine.playbook.Play;
import org.woolyprovision.engine.playbook.PlayRoles;
import org.woolyprovision.engine.playbook.Role;

/** The variables that say where in a playbook a step stands. */
final class Magic {
    private Magic() {}

    static Map<String, @Nullable Object> of(Play play, Keywords keywords) {
        Map<String, @Nullable Object> magic = new HashMap<>();
        String folder = play.folder().toAbsolutePath().normalize().toString();
        PlayRoles roles = play.roles();
        magic.put("playbook_dir", folder);
        magic.put("role_names", roles.names());
        magic.put("ansible_play_role_names", roles.names());
        magic.put("ansible_dependent_role_names", roles.dependencies());
        magic.put(
                "ansible_role_names",
                Stream.concat(roles.dependencies().stream(), roles.names().stream())
                        .distinct()
                        .toList());
        // The folders after the play's are those of the playbook that was run, and the program's own.
        List<Path> searched = keywords.searchPath().folders();
        magic.put(
                "ansible_search_path",
                Stream.concat(
                                searched.stream()
                                        .takeWhile(each -> !each.equals(play.folder()))
                                        .map(Path::toString),
                                Stream.of(folder))
                        .toList());
        keywords.role().ifPresent(role -> {
            magic.put("role_name", role.shortName());
            magic.put("ansible_role_name", role.name());
            magic.put("role_path", role.folder().toString());
            magic.put("ansible_collection_name", role.collection().orElse(null));
            if (!role.callers().isEmpty()) {
                magic.put(
                        "ansible_parent_role_names",
                        role.callers().stream().map(Role::name).toList());
                magic.put(
                        "ansible_parent_role_paths",
                        role.callers().stream()
                                .map(caller -> caller.folder().toString())
                                .toList());
            }
        });
        return magic;
    }
}
