package org.woolyprovision.engine.saved;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Json;
import org.woolyprovision.engine.input.SizeLimit;
import org.woolyprovision.engine.local.AtomicFile;
import org.woolyprovision.engine.local.Reasons;
import org.woolyprovision.engine.yaml.SourceText;

/** A saved plan on disk: JSON that people can read, and a sealed part that also vouches for the rest. */
public final class PlanFile {
    private static final String KIND = "wooly-provision plan";
    public static final int FORMAT = 1;
    private static final long LARGEST = 512L << 20;
    private static final String ANOTHER = "make another with plan -o and a new name; this file was left as it is";

    private final Path file;
    private final String name;

    public PlanFile(Path file) {
        this.file = file;
        this.name = SourceText.nameOf(file);
    }

    public String name() {
        return name;
    }

    /** Whether there is a plan to replace. Anything else that is there is an {@link InputException}. */
    public boolean requireWritable(PlanKey key) {
        try {
            AtomicFile.probe(file);
        } catch (IOException e) {
            throw new InputException(
                    "cannot write " + name + ": " + Reasons.of(e),
                    "name a file in a folder that exists and is writable");
        }
        if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS) || (Files.isRegularFile(file) && isEmpty())) {
            return false;
        }
        try {
            read(List.of(key.file()));
            return true;
        } catch (InputException e) {
            throw new InputException(Diagnostic.of("will not overwrite " + name + ": "
                            + e.diagnostics().get(0).summary())
                    .withRemedy("choose another name, or move that file away"));
        }
    }

    public void write(SavedPlan plan, List<Listing> steps, PlanKey key) {
        requireWritable(key);
        Map<String, Object> document = new LinkedHashMap<>();
        document.put("kind", KIND);
        document.put("format_version", FORMAT);
        document.put("program_version", plan.program());
        document.put("made", Instant.now().truncatedTo(ChronoUnit.SECONDS).toString());
        document.put("made_by", System.getProperty("user.name"));
        document.put("folder", plan.folder().toString());
        document.put("flags", plan.flags());
        document.put("steps", steps.stream().map(Listing::toJson).toList());
        document.put(
                "unreachable",
                List.copyOf(new TreeSet<>(plan.findings().unreachable().keySet())));
        document.put("key_file", key.file().toString());
        document.put("key_id", key.id());
        byte[] secret = new SealedPart(plan.extraVariables(), plan.inputs(), plan.findings()).toBytes();
        document.put("sealed", Base64.getEncoder().encodeToString(key.seal(secret, Json.write(document))));
        try {
            AtomicFile.writePrivately(file, (Json.writeIndented(document) + "\n").getBytes(UTF_8));
        } catch (IOException e) {
            throw new InputException("cannot write " + name + ": " + Reasons.of(e), "make room, or name another file");
        }
    }

    /** The key is the first of {@code keys}, and then the file that the plan names, to be the right one. */
    public SavedPlan read(List<Path> keys) {
        Map<?, ?> document = document();
        PlanKey key = key(document, keys);
        Map<?, ?> open = new LinkedHashMap<>(document);
        open.remove("sealed");
        SealedPart sealed = key.unseal(decode(text(document, "sealed")), Json.write(open))
                .map(SealedPart::from)
                .orElseThrow(() -> damaged("it has been edited, or some of its bytes have changed"));
        Map<String, List<String>> flags = new TreeMap<>();
        if (document.get("flags") instanceof Map<?, ?> given) {
            given.forEach((flag, values) -> flags.put(
                    flag.toString(),
                    ((List<?>) values).stream().map(String::valueOf).toList()));
        }
        return new SavedPlan(
                text(document, "program_version"),
                Path.of(text(document, "folder")),
                flags,
                sealed.extraVariables(),
                sealed.inputs(),
                sealed.findings());
    }

    private Map<?, ?> document() {
        String text = content();
        Object value;
        try {
            value = Json.read(text);
        } catch (InputException e) {
            throw text.contains(KIND) ? damaged("it is cut short, or no longer JSON") : notAPlan();
        }
        if (!(value instanceof Map<?, ?> document) || !KIND.equals(document.get("kind"))) {
            throw notAPlan();
        }
        if (!(document.get("format_version") instanceof Long format) || format < 1) {
            throw damaged("it has no format_version");
        }
        if (format > FORMAT) {
            throw new InputException(
                    "the plan " + name + " has format " + format + ", and this program reads only " + FORMAT,
                    "apply it with the newer program that made it; the file was left as it is");
        }
        return document;
    }

    private String content() {
        try {
            if (Files.size(file) > LARGEST || !Files.isRegularFile(file) || !startsLikeAPlan()) {
                throw notAPlan();
            }
            return new String(Files.readAllBytes(file), UTF_8);
        } catch (IOException e) {
            throw new InputException(
                    "cannot read the plan " + name + ": " + Reasons.of(e),
                    "check the path; a plan is readable only by its owner until they share it");
        }
    }

    /** So that a large file of another kind is not read into memory. */
    private boolean startsLikeAPlan() throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(SizeLimit.PARSED.bytes()), UTF_8).contains(KIND);
        }
    }

    private PlanKey key(Map<?, ?> document, List<Path> keys) {
        String id = text(document, "key_id");
        String named = text(document, "key_file");
        return Stream.concat(keys.stream().map(Path::toString), Stream.of(named))
                .flatMap(candidate -> keyIn(candidate).stream())
                .filter(key -> key.id().equals(id))
                .findFirst()
                .orElseThrow(() -> new InputException(
                        "the plan " + name + " is sealed with a key that is not here: that of "
                                + text(document, "made_by") + " in " + named,
                        "get a copy of that file and name it with --plan-key, or make the plan again"));
    }

    private static Optional<PlanKey> keyIn(String file) {
        try {
            return Optional.of(PlanKey.read(Path.of(file)));
        } catch (InputException | InvalidPathException e) {
            return Optional.empty();
        }
    }

    private byte[] decode(String base64) {
        try {
            return Base64.getDecoder().decode(base64);
        } catch (IllegalArgumentException e) {
            throw damaged("its sealed part is not Base64");
        }
    }

    private String text(Map<?, ?> document, String field) {
        if (document.get(field) instanceof String text) {
            return text;
        }
        throw damaged("it has no " + field);
    }

    private boolean isEmpty() {
        return file.toFile().length() == 0;
    }

    private InputException damaged(String how) {
        return new InputException("the plan " + name + " is damaged: " + how, ANOTHER);
    }

    private InputException notAPlan() {
        return new InputException(name + " is not a saved plan", "name a file that plan -o wrote");
    }
}
