package org.woolyprovision.engine.run;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.Diagnostics;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.inventory.Inventory;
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

    /** The hosts that the limit leaves, where there is one. */
    public Optional<Set<String>> limitedHosts(Inventory inventory) {
        return limit.map(pattern -> limitedTo(inventory, pattern));
    }

    // A misspelt "!gpu7" would otherwise run on the very host that it was meant to spare.
    private static Set<String> limitedTo(Inventory inventory, String pattern) {
        Diagnostics faults = new Diagnostics();
        List<String> known = Stream.concat(inventory.hosts().stream(), inventory.groups().keySet().stream())
                .toList();
        for (String term : inventory.unmatched(pattern)) {
            faults.add(Diagnostic.of("--limit names \"" + term + "\", which is no host or group of the inventory")
                    .suggesting(term, known, "name hosts and groups as the inventory does"));
        }
        faults.throwIfAny();
        Set<String> hosts = Set.copyOf(inventory.match(pattern));
        if (hosts.isEmpty()) {
            throw new InputException("--limit " + pattern + " leaves no host", "widen the pattern");
        }
        return hosts;
    }

    private static Map<String, @Nullable Object> plus(
            Map<String, ? extends @Nullable Object> variables, Map<String, ?> more) {
        Map<String, @Nullable Object> all = new LinkedHashMap<>(variables);
        all.putAll(more);
        return all;
    }
}
