package org.woolyprovision.engine.ssh;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.woolyprovision.engine.transport.UnreachableException;

/** Which of our algorithms an ssh_config allows. It can take some away, and adds none. */
public record Policy(Map<Use, Choice> choices, int leastRsaBits) {
    public static final Policy USUAL = new Policy(Map.of(), 1024);

    public enum Use {
        KEY_EXCHANGE("KexAlgorithms"),
        CIPHER("Ciphers"),
        MAC("MACs"),
        HOST_KEY("HostKeyAlgorithms"),
        USER_KEY("PubkeyAcceptedAlgorithms"),
        AUTHORITY("CASignatureAlgorithms");

        private final String option;

        Use(String option) {
            this.option = option;
        }

        public String option() {
            return option;
        }
    }

    /** Patterns with commas between them, which a leading {@code +}, {@code -} or {@code ^} makes a change. */
    public record Choice(String list, String origin) {}

    boolean allows(Use use, String algorithm) {
        Choice choice = choices.get(use);
        if (choice == null || choice.list().startsWith("+") || choice.list().startsWith("^")) {
            return true;
        }
        return choice.list().startsWith("-")
                ? !HostPatterns.listed(choice.list().substring(1), algorithm)
                : HostPatterns.listed(choice.list(), algorithm);
    }

    /** Those of ours that are allowed, in our order, but with those after a {@code ^} first. */
    <T> List<T> select(Use use, List<T> ours, Function<T, String> name) {
        Choice choice = choices.get(use);
        if (choice == null) {
            return ours;
        }
        String first = choice.list().startsWith("^") ? choice.list().substring(1) : "*";
        List<T> allowed = ours.stream()
                .filter(algorithm -> allows(use, name.apply(algorithm)))
                .sorted(Comparator.comparing(algorithm -> !HostPatterns.listed(first, name.apply(algorithm))))
                .toList();
        if (allowed.isEmpty()) {
            throw new UnreachableException(choice.origin() + " allows no algorithm that we have. Add one of: "
                    + String.join(", ", ours.stream().map(name).toList()) + ".");
        }
        return allowed;
    }
}
