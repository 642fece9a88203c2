package org.woolyprovision.wooly.gpu;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.TaskFailure;

/** Each GPU's device file, by UUID. The file follows the card's minor number, which need not be its index. */
public record DeviceFiles(Duration limit) implements Fact<Map<String, String>> {

    @Override
    public Command command() {
        return Command.script(DeviceFiles.class, "device-files.sh", Long.toString(limit.toSeconds()))
                .withPrelude(DeviceFiles.class, "outside-jobs.sh")
                .within(limit);
    }

    @Override
    public Map<String, String> parse(CommandResult result) {
        if (!result.succeeded()) {
            throw new TaskFailure("nvidia-smi does not tell the GPUs' minor numbers: " + result.explanation()
                    + "\nCheck that \"nvidia-smi -q -x\" works on this host.");
        }
        Map<String, String> files = new LinkedHashMap<>();
        for (String line : result.stdout().lines().toList()) {
            String[] words = line.split(" ", -1);
            if (words.length > 2) {
                throw new TaskFailure(words[1] + " is no device, and slurmd exits without it."
                        + "\nRun \"nvidia-modprobe -c " + words[1].replaceAll("\\D", "")
                        + "\", and have nvidia-persistenced start before slurmd.");
            }
            if (words.length == 2) {
                files.put(words[0], words[1]);
            }
        }
        return files;
    }
}
