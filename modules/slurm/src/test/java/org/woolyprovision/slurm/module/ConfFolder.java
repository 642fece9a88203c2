package org.woolyprovision.slurm.module;

import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.slurm.config.GresConf;
import org.woolyprovision.slurm.config.SlurmConf;
import org.woolyprovision.slurm.host.HostFiles;
import org.woolyprovision.slurm.version.SlurmVersion;

/** The files of {@code /etc/slurm} in memory, by their names there, and the Slurm that reads them. */
public record ConfFolder(Map<String, String> files, String release) {
    private static final String FOLDER = "/etc/slurm/";

    /** The folder after a call of one of the editing modules. */
    public ConfFolder edited(String module, String arguments) {
        String path = FOLDER + (module.equals("slurm_gres") ? "gres.conf" : "slurm.conf");
        Map<String, String> result = new TreeMap<>(files);
        Task.Args call = new Task.Args(module, arguments, Map.of("path", path, "slurm_version", release));
        for (Change change : new Task().plan(call, host()).changes()) {
            Change.WriteFile write = (Change.WriteFile) change;
            result.put(
                    write.path().text().substring(FOLDER.length()),
                    write.content().text());
        }
        return new ConfFolder(result, release);
    }

    public SlurmConf meaning() {
        return source().meaningOf(new HostPath(FOLDER + "slurm.conf"));
    }

    public GresConf resources() {
        return HostFiles.blamingHost(() -> GresConf.of(source().gresConf(new HostPath(FOLDER + "gres.conf"))));
    }

    public String text(String name) {
        return files.getOrDefault(name, "");
    }

    private HostFiles source() {
        return new HostFiles(host(), () -> SlurmVersion.find(release));
    }

    private FilesInMemory host() {
        Map<String, String> byPath = new HashMap<>();
        files.forEach((name, text) -> byPath.put(FOLDER + name, text));
        return new FilesInMemory(byPath);
    }
}
