package org.woolyprovision.wooly.variables;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.Diagnostics;
import org.woolyprovision.engine.expression.Values;

/** The values that are each right, and do not go together on one host. */
record Combinations(Map<String, ? extends @Nullable Object> given, List<String> groups, Diagnostics faults) {

    /** The keys of the vendor's files that have a variable, which the extra keys may not repeat. */
    private static final Map<String, String> SERVER_KEYS = Map.of(
            "LISTEN_ADDR", "wooly_port",
            "SSL_CERT_FILE", "wooly_tls_cert_file",
            "SSL_KEY_FILE", "wooly_tls_key_file",
            "CONTROLLER_NATS_URL", "wooly_routing_nats_urls",
            "NODE_NAME", "wooly_routing_node_name",
            "NODE_ID", "wooly_routing_node_id",
            "NODE_ADDRESS", "wooly_routing_node_address");

    private static final Map<String, String> CLIENT_KEYS = Map.ofEntries(
            Map.entry("ADDRESS", "wooly_routing_url"),
            Map.entry("PORT", "wooly_port"),
            Map.entry("SSL", "wooly_client_ssl"),
            Map.entry("GPUS", "wooly_gpus"),
            Map.entry("GPU_COUNT", "wooly_client_gpu_count"),
            Map.entry("PRIO", "wooly_priority"),
            Map.entry("WOOLYAI_WEIGHTS_DEDUP", "wooly_dedup"),
            Map.entry("WOOLYAI_SWAP_FROM_VRAM", "wooly_swap"),
            Map.entry("CONTROLLER_URL", "wooly_routing_url"),
            Map.entry("WOOLYAI_CONTROLLER_URL", "wooly_routing_url"),
            Map.entry("REQUIRED_VRAM", "each job's --gres"),
            Map.entry("CONTROLLER_NODE_GROUP_IDS", "wooly_routing_node_groups"),
            Map.entry("GPU_MODE", "wooly_routing_gpu_mode"));

    void check() {
        if (groups.contains("wooly_nodes") && text("wooly_state").equals("present")) {
            ofGpus();
            ofServer();
            ofRouting();
            extra("wooly_server_extra", SERVER_KEYS);
            extra("wooly_client_extra", CLIENT_KEYS);
        }
        refuse(
                isOn("wooly_apptainer") && text("wooly_injection").equals("none"),
                "wooly_apptainer is true, and with wooly_injection none no job is given a variable",
                "choose another wooly_injection, or bind the client in your site's own way");
    }

    private void ofGpus() {
        String classic = text("wooly_classic_gpus");
        for (String group : List.of("gpu_nodes", "shard_nodes")) {
            refuse(
                    groups.contains(group) && !classic.matches("split|overlap"),
                    "a host is in both wooly_nodes and " + group
                            + ", and its wooly_classic_gpus is not overlap or split",
                    "take it out of one group, set split to divide its GPUs, or overlap if one may be booked both ways");
        }
        refuse(
                classic.equals("split") && !isSet("wooly_gpus"),
                "wooly_classic_gpus is split, and wooly_gpus is not set",
                "list the GPUs that Wooly gets in wooly_gpus; Slurm keeps the others");
        List<String> gpus = Form.items(value("wooly_gpus"));
        refuse(Set.copyOf(gpus).size() < gpus.size(), "wooly_gpus names a GPU twice", "name each once");
    }

    private void ofServer() {
        needs("wooly_tls_key_file", "wooly_tls_cert_file");
        needs("wooly_registry_username", "wooly_registry_password");
        needs("wooly_registry_password", "wooly_registry_username");
        boolean plain = text("wooly_client_ssl").equals("DISABLE");
        refuse(
                isSet("wooly_tls_cert_file") && plain,
                "wooly_tls_cert_file is set, and wooly_client_ssl is DISABLE, so no client could talk to the server",
                "set wooly_client_ssl to the value that turns TLS on; WoolyAI does not document it, so ask them");
        refuse(
                !isSet("wooly_tls_cert_file") && !plain && !isSet("wooly_routing_url"),
                "wooly_client_ssl turns TLS on, and the server has no certificate",
                "set wooly_tls_cert_file, or unset wooly_client_ssl");
    }

    private void ofRouting() {
        needs("wooly_routing_url", "wooly_routing_nats_urls");
        Stream.of("name", "id", "address")
                .forEach(part -> needs("wooly_routing_node_" + part, "wooly_routing_nats_urls"));
        Stream.of("node_groups", "gpu_mode").forEach(part -> needs("wooly_routing_" + part, "wooly_routing_url"));
        refuse(
                isSet("wooly_routing_nats_urls") && isOn("wooly_firewall") && !isSet("wooly_firewall_allow"),
                "the server registers with a WoolyAI Controller, and wooly_firewall keeps out every client that it sends",
                "list the clients' networks in wooly_firewall_allow");
    }

    private void extra(String variable, Map<String, String> taken) {
        if (value(variable) instanceof Map<?, ?> keys) {
            keys.keySet().stream()
                    .map(key -> Values.text(key).toUpperCase(Locale.ROOT))
                    .filter(taken::containsKey)
                    .forEach(key -> refuse(
                            true,
                            variable + " has " + key + ", which follows from " + taken.get(key),
                            "take it out of " + variable));
        }
    }

    private void needs(String variable, String other) {
        refuse(
                isSet(variable) && !isSet(other),
                variable + " is set, and " + other + " is not",
                "set both, or neither");
    }

    private void refuse(boolean found, String summary, String remedy) {
        if (found) {
            faults.add(Diagnostic.of(summary).withRemedy(remedy));
        }
    }

    private @Nullable Object value(String name) {
        return given.containsKey(name) ? given.get(name) : Catalogue.DEFAULTS.get(name);
    }

    private boolean isSet(String name) {
        return !Form.items(value(name)).stream().allMatch(String::isEmpty);
    }

    private boolean isOn(String name) {
        return text(name).matches("(?i)true|yes|on|1");
    }

    private String text(String name) {
        return Values.text(value(name));
    }
}
