package org.woolyprovision.wooly.prolog;

import java.util.List;
import java.util.stream.Stream;
import org.woolyprovision.slurm.config.SlurmConf;

/** The settings of {@code slurm.conf} that may name a script of ours. A node without the file fails every job. */
enum ScriptKey {
    TASK_PROLOG("TaskProlog", "woolyai-site-task-prolog"),
    PROLOG("Prolog", "woolyai-site-prolog"),
    EPILOG("Epilog", "woolyai-site-epilog");

    final String key;

    /** The file beside the controller's {@code slurm.conf} that keeps the site's own value. */
    final String memo;

    ScriptKey(String key, String memo) {
        this.key = key;
        this.memo = memo;
    }

    String valueIn(SlurmConf conf) {
        return conf.value(key).orElse("");
    }

    static List<String> valuesIn(SlurmConf conf) {
        return Stream.of(values()).map(each -> each.valueIn(conf)).toList();
    }
}
