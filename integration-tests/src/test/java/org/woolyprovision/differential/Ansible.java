package org.woolyprovision.differential;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.woolyprovision.lab.Lab;

/** How to start the real ansible-core 2.19, with none of this machine's settings. */
final class Ansible {
    private Ansible() {}

    /** {@code home} takes its temporary files. The folder may have an {@code ansible.cfg} of its own. */
    static List<String> command(Path folder, Path home, String program, List<String> arguments) {
        Path own = folder.resolve("ansible.cfg");
        return Stream.concat(
                        Stream.of(
                                "env",
                                "--chdir=" + folder,
                                "ANSIBLE_CONFIG=" + (Files.exists(own) ? own : Case.RESOURCES.resolve("ansible.cfg")),
                                "ANSIBLE_CALLBACK_PLUGINS=" + Case.RESOURCES,
                                "ANSIBLE_STDOUT_CALLBACK=trace",
                                "ANSIBLE_PYTHON_INTERPRETER=/usr/bin/python3",
                                "ANSIBLE_HOME=" + home,
                                "ANSIBLE_REMOTE_TMP=/tmp",
                                Lab.CHECKOUT.resolve("scripts/ansible").toString(),
                                program),
                        arguments.stream())
                .toList();
    }
}
