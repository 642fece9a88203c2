package org.woolyprovision.engine.run;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.transport.Prompts;

/**
 * What the command line asked for.
 *
 * @param extraVariables raw; they outrank all others
 * @param flagVariables {@code ansible_user} and its like, from flags; any variable or keyword outranks them
 * @param forks how many hosts are worked on at once
 * @param prompts asks for the passphrases of keys and the passwords of jump hosts
 */
public record RunOptions(
        boolean dryRun,
        Optional<String> limit,
        Set<String> tags,
        Set<String> skipTags,
        Map<String, ? extends @Nullable Object> extraVariables,
        Map<String, ? extends @Nullable Object> flagVariables,
        int forks,
        Prompts prompts) {
    /** Set among the extra variables of a drift check. */
    public static final String DRIFT_VARIABLE = "provision_drift";

    /** May be set among the flag variables, as may {@link #DIFF_MODE}. */
    public static final String VERBOSITY = "ansible_verbosity";

    public static final String DIFF_MODE = "ansible_diff_mode";

    /** For a run that nobody watches. */
    public RunOptions(
            boolean dryRun,
            Optional<String> limit,
            Set<String> tags,
            Set<String> skipTags,
            Map<String, ? extends @Nullable Object> extraVariables,
            Map<String, ? extends @Nullable Object> flagVariables,
            int forks) {
        this(dryRun, limit, tags, skipTags, extraVariables, flagVariables, forks, Prompts.NONE);
    }

    public RunOptions with(Prompts terminal) {
        return new RunOptions(dryRun, limit, tags, skipTags, extraVariables, flagVariables, forks, terminal);
    }

    public RunOptions asDryRun(boolean dry) {
        return new RunOptions(dry, limit, tags, skipTags, extraVariables, flagVariables, forks, prompts);
    }

    public RunOptions withLimit(Optional<String> pattern) {
        return new RunOptions(dryRun, pattern, tags, skipTags, extraVariables, flagVariables, forks, prompts);
    }

    public RunOptions withTags(Set<String> only) {
        return new RunOptions(dryRun, limit, only, skipTags, extraVariables, flagVariables, forks, prompts);
    }

    public RunOptions plusExtraVariables(Map<String, ?> more) {
        return new RunOptions(dryRun, limit, tags, skipTags, plus(extraVariables, more), flagVariables, forks, prompts);
    }

    public RunOptions plusFlagVariables(Map<String, ?> more) {
        return new RunOptions(dryRun, limit, tags, skipTags, extraVariables, plus(flagVariables, more), forks, prompts);
    }

    private static Map<String, @Nullable Object> plus(
            Map<String, ? extends @Nullable Object> variables, Map<String, ?> more) {
        Map<String, @Nullable Object> all = new LinkedHashMap<>(variables);
        all.putAll(more);
        return all;
    }
}
