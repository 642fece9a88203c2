package org.woolyprovision.wooly.survey;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.slurm.config.GresCount;
import org.woolyprovision.wooly.gpu.Gpus;
import org.woolyprovision.wooly.server.ScriptFields;

/**
 * A host's GPUs, and what it has of Wooly.
 *
 * @param facts what {@code machine.sh} prints
 */
public record GpuMachine(Gpus gpus, Map<String, String> facts) {

    public enum Server {
        /** Neither a unit nor a container is there. */
        ABSENT,
        UP,
        /** It runs, and its port is closed. */
        NOT_LISTENING,
        RESTARTING,
        STOPPED,
        /** Only root can tell. */
        UNKNOWN
    }

    public static GpuMachine on(HostView host, Setup setup) {
        Gpus gpus = setup.gpusOn(host);
        return new GpuMachine(
                gpus,
                host.read(new Look(List.of(
                        setup.text("wooly_server_name"),
                        setup.text("wooly_server_home"),
                        setup.text("wooly_server_dir") + "/woolyai-server-config.toml",
                        setup.text("wooly_client_config"),
                        gpus.cards().isEmpty() ? "0" : setup.text("wooly_gpu_timeout")))));
    }

    /** Empty if it was not found. */
    public String get(String fact) {
        return facts.getOrDefault(fact, "");
    }

    public boolean has(String fact) {
        return facts.containsKey(fact);
    }

    public Server server() {
        if (get("unit").startsWith("auto-restart") || get("container").equals("restarting")) {
            return Server.RESTARTING;
        }
        if (get("container").equals("running")) {
            return has("listening") || !has("port") || !get("network").equals("host")
                    ? Server.UP
                    : Server.NOT_LISTENING;
        }
        if (!has("root") && !get("unit").matches("dead|failed")) {
            return Server.UNKNOWN;
        }
        if (get("unit").equals("running")) {
            return Server.NOT_LISTENING;
        }
        return has("unit") || has("container") ? Server.STOPPED : Server.ABSENT;
    }

    /** The image's tag, where it still has one, and the start of its id. Empty while there is no container. */
    public String version() {
        return (get("image").replaceFirst(".*:", "") + " "
                        + get("image_id").replaceFirst("^(?:sha256:)?(.{12}).*", "$1"))
                .strip();
    }

    /** MiB over all cards, if the driver tells that of each. */
    public Optional<Long> vram() {
        return gpus.cards().isEmpty()
                        || gpus.cards().stream()
                                .anyMatch(card -> card.memoryMib().isEmpty())
                ? Optional.empty()
                : Optional.of(gpus.cards().stream()
                        .mapToLong(card -> card.memoryMib().orElse(0L))
                        .sum());
    }

    public long ramMib() {
        return GresCount.find(get("ram_kib")).map(size -> size.value() / 1024).orElse(0L);
    }

    private record Look(List<String> arguments) implements Fact<Map<String, String>> {
        @Override
        public Command command() {
            return Command.script(GpuMachine.class, "machine.sh", arguments.toArray(String[]::new));
        }

        @Override
        public Map<String, String> parse(CommandResult result) {
            return ScriptFields.of(result, "the GPUs and the server").values();
        }

        @Override
        public boolean live() {
            return true;
        }
    }
}
