package org.woolyprovision.cli.settings;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.woolyprovision.engine.inventory.InventoryOptions;
import org.woolyprovision.engine.playbook.load.PlayDefaults;
import org.woolyprovision.engine.vault.Password;
import org.woolyprovision.engine.yaml.YamlNode;

/** What {@code ansible.cfg} and the {@code ANSIBLE_*} variables say. Our own settings and the flags outrank it. */
public final class AnsibleConfig {

    /** The settings that are defaults for a variable, under the spelling that every other one outranks. */
    private static final Map<String, String> VARIABLES = new TreeMap<>(Map.ofEntries(
            Map.entry("ansible_port", "ANSIBLE_REMOTE_PORT defaults.remote_port"),
            Map.entry("ansible_timeout", "ANSIBLE_SSH_TIMEOUT ANSIBLE_TIMEOUT ssh_connection.timeout defaults.timeout"),
            Map.entry(
                    "ansible_host_key_checking",
                    "ANSIBLE_SSH_HOST_KEY_CHECKING ANSIBLE_HOST_KEY_CHECKING ssh_connection.host_key_checking"
                            + " defaults.host_key_checking"),
            Map.entry("ansible_ssh_args", "ANSIBLE_SSH_ARGS ssh_connection.ssh_args"),
            Map.entry("ansible_ssh_common_args", "ANSIBLE_SSH_COMMON_ARGS ssh_connection.ssh_common_args"),
            Map.entry("ansible_ssh_extra_args", "ANSIBLE_SSH_EXTRA_ARGS ssh_connection.ssh_extra_args"),
            Map.entry("ansible_ssh_retries", "ANSIBLE_SSH_RETRIES ssh_connection.retries connection.retries"),
            Map.entry("ansible_private_key", "ANSIBLE_PRIVATE_KEY"),
            Map.entry("ansible_private_key_passphrase", "ANSIBLE_PRIVATE_KEY_PASSPHRASE"),
            Map.entry("ansible_become_method", "ANSIBLE_BECOME_METHOD privilege_escalation.become_method"),
            Map.entry(
                    "ansible_become_user",
                    "ANSIBLE_SUDO_USER ANSIBLE_BECOME_USER sudo_become_plugin.user privilege_escalation.become_user"),
            Map.entry(
                    "ansible_become_exe",
                    "ANSIBLE_SUDO_EXE ANSIBLE_BECOME_EXE sudo_become_plugin.executable privilege_escalation.become_exe"),
            Map.entry(
                    "ansible_become_flags",
                    "ANSIBLE_SUDO_FLAGS ANSIBLE_BECOME_FLAGS sudo_become_plugin.flags privilege_escalation.become_flags"),
            Map.entry("ansible_become_password", "ANSIBLE_SUDO_PASS ANSIBLE_BECOME_PASS sudo_become_plugin.password"),
            Map.entry("provision_ansible_managed", "defaults.ansible_managed")));

    private static final Map<String, String> PASSWORD_FILES = Map.of(
            "ansible_become_password", "ANSIBLE_BECOME_PASSWORD_FILE defaults.become_password_file",
            "ansible_password", "ANSIBLE_CONNECTION_PASSWORD_FILE defaults.connection_password_file");

    private static final Map<String, String> PLAY_FLAGS = new TreeMap<>(Map.of(
            "force_handlers", "ANSIBLE_FORCE_HANDLERS defaults.force_handlers",
            "any_errors_fatal", "ANSIBLE_ANY_ERRORS_FATAL defaults.any_errors_fatal",
            "no_log", "ANSIBLE_NO_LOG defaults.no_log"));

    private final ConfigSource source;

    AnsibleConfig(ConfigSource source) {
        this.source = source;
    }

    /** Refuses each setting that would change a run's result, and that we lack. */
    public void requireSupported(Consumer<String> warn) {
        Unsupported.refuse(source);
        source.find("ANSIBLE_CACHE_PLUGIN defaults.fact_caching")
                .filter(value -> !value.text().endsWith("memory"))
                .ifPresent(value ->
                        warn.accept(value.name() + " has no effect: a host has only the facts that this run gathers"));
    }

    List<String> inventory() {
        return source.find("ANSIBLE_INVENTORY defaults.inventory").stream()
                .flatMap(value -> paths(value, ","))
                .map(Path::toString)
                .toList();
    }

    Optional<Integer> forks() {
        return source.find("ANSIBLE_FORKS defaults.forks").map(value -> value.number(1));
    }

    Optional<String> user() {
        return text("ANSIBLE_REMOTE_USER defaults.remote_user");
    }

    Optional<String> connection() {
        return text("ANSIBLE_TRANSPORT defaults.transport");
    }

    Optional<Path> privateKey() {
        return path("ANSIBLE_PRIVATE_KEY_FILE defaults.private_key_file");
    }

    boolean become() {
        return isOn("ANSIBLE_BECOME privilege_escalation.become");
    }

    public boolean asksForSudoPassword() {
        return isOn("ANSIBLE_BECOME_ASK_PASS privilege_escalation.become_ask_pass");
    }

    public boolean asksForLoginPassword() {
        return isOn("ANSIBLE_ASK_PASS defaults.ask_pass");
    }

    /** Those that any variable, keyword or flag outranks. */
    public Map<String, String> variables() {
        Map<String, String> variables = new LinkedHashMap<>();
        VARIABLES.forEach((name, setting) -> text(setting).ifPresent(text -> variables.put(name, text)));
        return variables;
    }

    /** By the variable that each file's password is for. */
    public Map<String, Path> passwordFiles() {
        Map<String, Path> files = new TreeMap<>();
        PASSWORD_FILES.forEach((name, setting) -> path(setting).ifPresent(file -> files.put(name, file)));
        return files;
    }

    public List<String> tags() {
        return list("ANSIBLE_RUN_TAGS tags.run").orElse(List.of());
    }

    public List<String> skipTags() {
        return list("ANSIBLE_SKIP_TAGS tags.skip").orElse(List.of());
    }

    VaultSettings vault() {
        return new VaultSettings(
                list("ANSIBLE_VAULT_IDENTITY_LIST defaults.vault_identity_list").orElse(List.of()),
                path("ANSIBLE_VAULT_PASSWORD_FILE defaults.vault_password_file"),
                isOn("ANSIBLE_ASK_VAULT_PASS defaults.ask_vault_pass"),
                text("ANSIBLE_VAULT_IDENTITY defaults.vault_identity").orElse(Password.DEFAULT_LABEL),
                isOn("ANSIBLE_VAULT_ID_MATCH defaults.vault_id_match"),
                text("ANSIBLE_VAULT_ENCRYPT_IDENTITY defaults.vault_encrypt_identity"));
    }

    public InventoryOptions inventoryOptions() {
        InventoryOptions usual = InventoryOptions.USUAL;
        return new InventoryOptions(
                list("ANSIBLE_INVENTORY_IGNORE inventory.ignore_extensions defaults.inventory_ignore_extensions")
                        .orElse(usual.ignoredEndings()),
                source.find(
                                "ANSIBLE_INVENTORY_IGNORE_REGEX inventory.ignore_patterns defaults.inventory_ignore_patterns")
                        .map(AnsibleConfig::patterns)
                        .orElse(List.of()),
                usual.scriptLimit());
    }

    public PlayDefaults playDefaults() {
        List<YamlNode.Entry> keywords = new ArrayList<>();
        PLAY_FLAGS.forEach((keyword, setting) -> source.find(setting)
                .filter(ConfigValue::isOn)
                .ifPresent(value -> keywords.add(keyword(keyword, true, value))));
        Optional<ConfigValue> gathering = source.find("ANSIBLE_GATHERING defaults.gathering");
        gathering
                .filter(value -> value.text().equals("explicit"))
                .ifPresent(value -> keywords.add(keyword("gather_facts", false, value)));
        source.find("ANSIBLE_TASK_TIMEOUT defaults.task_timeout")
                .filter(value -> value.number(0) > 0)
                .ifPresent(value -> keywords.add(keyword("timeout", (long) value.number(0), value)));
        Path home = path("ANSIBLE_HOME defaults.home").orElseGet(() -> source.path(Path.of(""), "~/.ansible"));
        List<Path> roles = source.find("ANSIBLE_ROLES_PATH defaults.roles_path")
                .map(value -> paths(value, ":"))
                .orElseGet(() -> Stream.of(
                                home.resolve("roles"),
                                Path.of("/usr/share/ansible/roles"),
                                Path.of("/etc/ansible/roles"))
                        .filter(Files::isDirectory))
                .toList();
        return new PlayDefaults(
                roles,
                keywords,
                gathering.filter(value -> value.text().equals("smart")).isPresent());
    }

    private static YamlNode.Entry keyword(String name, Object value, ConfigValue from) {
        return new YamlNode.Entry(
                name, from.place(), new YamlNode.Scalar(value.toString(), value, false, from.place()));
    }

    private static List<Pattern> patterns(ConfigValue value) {
        try {
            return value.items(",").stream().map(Pattern::compile).toList();
        } catch (PatternSyntaxException e) {
            throw value.wrong("give regular expressions, with commas between them");
        }
    }

    private Optional<String> text(String names) {
        return source.find(names).map(ConfigValue::text);
    }

    private boolean isOn(String names) {
        return source.find(names).filter(ConfigValue::isOn).isPresent();
    }

    private Optional<List<String>> list(String names) {
        return source.find(names).map(value -> value.items(","));
    }

    private Optional<Path> path(String names) {
        return source.find(names).map(value -> source.path(value.folder(), value.text()));
    }

    private Stream<Path> paths(ConfigValue value, String separator) {
        return value.items(separator).stream().map(item -> source.path(value.folder(), item));
    }
}
