package org.woolyprovision.wooly.gpu;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;

/** A host's GPUs, or why they cannot be trusted. */
public record Gpus(List<Gpu> cards, Optional<String> problem) {
    private static final String NOT_INSTALLED = "nvidia-smi is not installed.";
    private static final int DRIVER_NOT_LOADED = 9;
    private static final int VERSION_MISMATCH = 18;
    private static final int NO_SUCH_COMMAND = 127;
    private static final int NO_DEVICE = 6;
    private static final int UNKNOWN_FIELD = 2;
    // Any other text in brackets, such as "[Unknown Error]", stands for a fault of the card.
    private static final Pattern SICK_FIELD =
            Pattern.compile(", \\[(?!N/A]|Not Supported]|Insufficient Permissions])[^]]*]");
    // A card's name may hold a comma, so the fields are counted from both ends.
    private static final Pattern ROW = Pattern.compile("(\\d{1,4}), ([^,]+), (.+), ([^,]+), ([^,]+), ([^,]+)");

    public boolean lacksDriver() {
        return problem.filter(text -> text.startsWith(NOT_INSTALLED)).isPresent();
    }

    /** Such as "2 x H100 80GB HBM3"; empty if there are none. */
    public String describe() {
        return cards.stream()
                .collect(Collectors.groupingBy(
                        card -> card.name().replaceFirst("^NVIDIA ", ""), LinkedHashMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .map(model -> model.getValue() + " x " + model.getKey())
                .collect(Collectors.joining(", "));
    }

    /** Empty if there is no card. */
    public String driver() {
        return cards.stream().map(Gpu::driver).findFirst().orElse("");
    }

    /** {@code limit} matters because a sick GPU can hang {@code nvidia-smi}. */
    public static Fact<Gpus> within(Duration limit) {
        return new Query(limit);
    }

    private static Gpus unusable(String problem) {
        return new Gpus(List.of(), Optional.of(problem));
    }

    private record Query(Duration limit) implements Fact<Gpus> {

        @Override
        public Command command() {
            return Command.script(Gpus.class, "query.sh", Long.toString(limit.toSeconds()))
                    .withPrelude(Gpus.class, "outside-jobs.sh")
                    .within(limit);
        }

        @Override
        public Gpus parse(CommandResult result) {
            if (result.timedOut()) {
                return unusable("nvidia-smi did not answer within " + limit.toSeconds()
                        + " seconds, which points to a sick GPU.\nLook for Xid errors in dmesg, and reboot the node.");
            }
            List<String> lines = result.stdout()
                    .lines()
                    .map(String::strip)
                    .filter(line -> !line.isEmpty())
                    .toList();
            List<Matcher> rows = lines.stream()
                    .filter(Query::isHealthyRow)
                    .map(ROW::matcher)
                    .filter(Matcher::matches)
                    .toList();
            if (result.exitCode() == NO_DEVICE || (result.succeeded() && lines.isEmpty())) {
                return unusable(
                        "nvidia-smi sees no GPU.\nCheck the cards, and that your login is not confined to a job's devices by pam_slurm_adopt.");
            }
            if (result.succeeded() && rows.size() == lines.size()) {
                return new Gpus(rows.stream().map(Query::card).toList(), Optional.empty());
            }
            String said = Stream.concat(lines.stream(), result.stderr().lines())
                    .filter(line -> !line.isBlank() && !isHealthyRow(line))
                    .findFirst()
                    .orElse("exit code " + result.exitCode());
            return unusable(
                    switch (result.exitCode()) {
                        case NO_SUCH_COMMAND ->
                            NOT_INSTALLED
                                    + "\nInstall the NVIDIA driver, or take the host out of its group of GPU nodes.";
                        case DRIVER_NOT_LOADED ->
                            "the NVIDIA driver is not loaded.\nLoad it with \"modprobe nvidia\", or install it for the running kernel.";
                        case VERSION_MISMATCH ->
                            "the loaded NVIDIA driver and its libraries differ in version, as after an upgrade.\nReboot the node once its jobs have ended.";
                        case UNKNOWN_FIELD ->
                            "nvidia-smi is too old to describe the GPUs: " + said + "\nUpgrade the NVIDIA driver.";
                        default ->
                            "nvidia-smi cannot read every GPU: " + said
                                    + "\nLook for Xid errors in dmesg, and reboot the node or mend the card.";
                    });
        }

        private static boolean isHealthyRow(String line) {
            return ROW.matcher(line).matches() && !SICK_FIELD.matcher(line).find();
        }

        private static Gpu card(Matcher row) {
            return new Gpu(
                    Integer.parseInt(row.group(1)),
                    row.group(2),
                    row.group(3),
                    Optional.of(row.group(4))
                            .filter(memory -> memory.matches("\\d{1,12}"))
                            .map(Long::parseLong),
                    row.group(5),
                    row.group(6).equalsIgnoreCase("Enabled"));
        }
    }
}
