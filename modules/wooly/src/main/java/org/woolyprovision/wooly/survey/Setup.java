package org.woolyprovision.wooly.survey;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Values;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.slurm.host.SlurmHost;
import org.woolyprovision.wooly.gpu.DriverRules;
import org.woolyprovision.wooly.gpu.GpuChoice;
import org.woolyprovision.wooly.gpu.Gpus;

/** The bundled playbook's variables that say where to look on a host, and for what. */
public record Setup(Function<String, @Nullable Object> variables) {

    /** Empty if it is not set. */
    public String text(String name) {
        return optional(name).orElse("");
    }

    public String pool() {
        return text("wooly_gres_name");
    }

    public long number(String name) {
        if (!text(name).matches("\\d{1,15}")) {
            throw new InputException(name + " cannot be \"" + text(name) + "\"", "give a whole number");
        }
        return Long.parseLong(text(name));
    }

    public SlurmHost slurmOn(HostView host) {
        return SlurmHost.on(
                host,
                optional("wooly_slurm_conf").map(HostPath::new),
                optional("wooly_slurm_bin_dir").map(HostPath::new));
    }

    public Gpus gpusOn(HostView host) {
        return host.read(Gpus.within(Duration.ofSeconds(number("wooly_gpu_timeout"))));
    }

    public GpuChoice gpuChoice() {
        return Optional.ofNullable(variables.apply("wooly_gpus"))
                .map(GpuChoice::from)
                .orElse(GpuChoice.ALL);
    }

    public DriverRules drivers() {
        return new DriverRules(
                optional("wooly_server_cuda"), texts("wooly_minimum_drivers"), texts("wooly_shipped_drivers"));
    }

    private Optional<String> optional(String name) {
        return Optional.ofNullable(variables.apply(name)).map(Values::text).filter(text -> !text.isEmpty());
    }

    private Map<String, String> texts(String name) {
        Map<String, String> texts = new HashMap<>();
        if (variables.apply(name) instanceof Map<?, ?> map) {
            map.forEach((key, value) -> texts.put(Values.text(key), Values.text(value)));
        }
        return texts;
    }
}
