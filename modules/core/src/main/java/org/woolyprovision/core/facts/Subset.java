package org.woolyprovision.core.facts;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The groups of facts that {@code gather_subset} chooses from. */
enum Subset {
    APPARMOR(SystemFiles::apparmor, ""),
    CMDLINE(SystemFiles::commandLine, ""),
    DATE_TIME(Clock::facts, ""),
    DISTRIBUTION(Distribution::facts, "distribution_version distribution_release distribution_major_version os_family"),
    DNS(SystemFiles::dns, ""),
    ENV(answers -> Map.of("env", answers.environment()), ""),
    FIPS(SystemFiles::fips, ""),
    LOCAL(LocalFacts::facts, ""),
    LSB(Distribution::lsb, ""),
    PKG_MGR(Platform::packageManager, ""),
    PLATFORM(Platform::facts, "system kernel kernel_version machine python_version architecture machine_id"),
    SELINUX(SystemFiles::selinux, ""),
    SERVICE_MGR(Platform::serviceManager, ""),
    SSH_PUB_KEYS(
            SystemFiles::hostKeys,
            "ssh_host_pub_keys ssh_host_key_dsa_public ssh_host_key_rsa_public ssh_host_key_ecdsa_public"
                    + " ssh_host_key_ed25519_public"),
    USER(
            Platform::user,
            "user_id user_uid user_gid user_gecos user_dir user_shell real_user_id effective_user_id effective_group_ids"),
    HARDWARE(Hardware::facts, "processor processor_cores processor_count mounts devices"),
    LOADAVG(Hardware::load, ""),
    NETWORK(Network::facts, "interfaces default_ipv4 default_ipv6 all_ipv4_addresses all_ipv6_addresses"),
    VIRTUAL(
            Virtualization::facts,
            "virtualization_type virtualization_role virtualization_tech_guest virtualization_tech_host");

    private static final Set<Subset> MINIMAL = EnumSet.range(APPARMOR, USER);
    private static final Map<Subset, Set<Subset>> NEEDS = Map.of(
            PKG_MGR, Set.of(DISTRIBUTION),
            SERVICE_MGR, Set.of(DISTRIBUTION, PLATFORM),
            NETWORK, Set.of(DISTRIBUTION, PLATFORM),
            HARDWARE, Set.of(PLATFORM));

    @SuppressWarnings("ImmutableEnumChecker") // Each is a static method.
    private final Function<Answers, Map<String, Object>> reader;

    private final String otherNames;

    Subset(Function<Answers, Map<String, Object>> reader, String otherNames) {
        this.reader = reader;
        this.otherNames = otherNames;
    }

    Map<String, Object> facts(Answers answers) {
        return reader.apply(answers);
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** One that is asked for by name is gathered, whatever else is left out. */
    static Set<Subset> chosenBy(List<String> words) {
        Set<Subset> chosen = EnumSet.copyOf(MINIMAL);
        if (words.isEmpty() || words.contains("all")) {
            chosen.addAll(EnumSet.allOf(Subset.class));
        }
        chosen.removeIf(subset ->
                words.contains(MINIMAL.contains(subset) ? "!min" : "!all") || words.contains("!" + subset.label()));
        words.stream()
                .filter(word -> !word.startsWith("!") && !word.equals("all") && !word.equals("min"))
                .forEach(word -> chosen.add(named(word)));
        List.copyOf(chosen).forEach(subset -> chosen.addAll(NEEDS.getOrDefault(subset, Set.of())));
        return chosen;
    }

    private static Subset named(String word) {
        return Stream.of(values())
                .filter(subset -> List.of((subset.label() + " " + subset.otherNames).split(" "))
                        .contains(word))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("the subset \"" + word
                        + "\" is not supported; choose from all, min, "
                        + Stream.of(values()).map(Subset::label).collect(Collectors.joining(", "))));
    }
}
