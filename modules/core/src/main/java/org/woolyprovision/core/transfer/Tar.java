package org.woolyprovision.core.transfer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.core.file.Permissions;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.FileMode;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.FileState.Kind;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.TaskFailure;

/** A tar archive, as the host's GNU tar lists it and compares it with the destination, in one pass. */
record Tar(String compressor, Selection selection, Unpacker user, List<Member> members) implements Archive {
    private static final String QUOTED = "\"((?:[^\"\\\\]++|\\\\.)*+)\"";
    private static final Pattern LINE =
            Pattern.compile("(\\S)(\\S{9})\\S? [^\"]*? ([\\d,]+) (\\d+-\\d\\d-\\d\\d) (\\d\\d:\\d\\d:\\d\\d)\\S* +"
                    + QUOTED + "(/?)(?: link to " + QUOTED + ")?.*");
    private static final Pattern DIFFERENCE = Pattern.compile(QUOTED + ": (\\w+) differs?");
    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:([0-7]{3})|(.))");
    private static final Pattern HARMLESS = Pattern.compile(
            "tar: (.*: (Warning: )?Cannot (stat|open|readlink): .*"
                    + "|Exiting with failure.*|Removing leading .*|Ignoring unknown extended .*|Substituting .*|A lone zero .*)");
    private static final Map<String, String> COMPRESSORS = Map.of(
            "1f8b",
            "gzip",
            "1f9d",
            "gzip",
            "425a68",
            "bzip2",
            "fd377a585a00",
            "xz",
            "5d0000",
            "xz",
            "28b52ffd",
            "zstd",
            "4c5a4950",
            "lzip");

    /** @param start the first bytes, in hexadecimal */
    static Tar survey(Source source, String start, HostPath dest, Selection selection, HostView host) {
        String compressor = COMPRESSORS.entrySet().stream()
                .filter(magic -> start.startsWith(magic.getKey()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse("");
        List<String> call = new ArrayList<>(List.of("survey_tar", dest.text(), compressor));
        call.addAll(selection.tarWords());
        CommandResult result = source.ask(host, call);
        Response response = Response.of(result);
        if (response.failed()) {
            throw source.unreadable(response);
        }
        if (response.complaints().stream().anyMatch(line -> line.matches("tar: Removing leading .*\\.\\..*"))) {
            throw Member.outside("a name with \"..\"");
        }
        List<String> faults = response.complaints().stream()
                .filter(HARMLESS.asMatchPredicate().negate())
                .limit(10)
                .toList();
        List<Member> members = members(result.stdout());
        if ((result.exitCode() > 1 && !faults.isEmpty()) || members.isEmpty()) {
            throw new TaskFailure(
                    "cannot unpack " + source.shown() + ": "
                            + (faults.isEmpty() ? "it has no files to unpack" : String.join("\n", faults))
                            + "\nIt must be a whole zip or tar archive that has what \"include\" names, and the host needs GNU tar.");
        }
        return new Tar(compressor, selection, Unpacker.of(host), members);
    }

    private static List<Member> members(String listing) {
        List<Member> members = new ArrayList<>();
        Map<String, Integer> places = new HashMap<>();
        for (String line : listing.lines().toList()) {
            Matcher entry = LINE.matcher(line);
            Matcher difference = DIFFERENCE.matcher(line);
            if (entry.matches() && !entry.group(1).equals("V")) {
                Member member = member(
                        entry,
                        Optional.ofNullable(entry.group(8)).map(places::get).map(members::get));
                places.put(entry.group(6), members.size());
                members.add(member);
            } else if (difference.matches() && !members.isEmpty()) {
                members.add(members.remove(members.size() - 1).differing(difference.group(2)));
            } else if (!entry.matches() && !line.startsWith("\"") && !line.isBlank()) {
                throw new TaskFailure("tar lists a member in a way that cannot be understood: "
                        + line.substring(0, Math.min(line.length(), 200))
                        + "\nNothing was unpacked. If its owner's name is odd, add --numeric-owner to extra_opts.");
            }
        }
        return members;
    }

    /** A hard link is all that its {@code original} is. */
    private static Member member(Matcher line, Optional<Member> original) {
        String name = (unquoted(line.group(6)) + line.group(7)).replaceFirst("^/", "");
        if (original.isPresent()) {
            Member same = original.get();
            return new Member(
                    name, same.kind(), same.mode(), same.size(), same.modified(), same.mark(), same.differences());
        }
        Kind kind = switch (line.group(1)) {
            case "d" -> Kind.DIRECTORY;
            case "l" -> Kind.LINK;
            case "-", "C", "h" -> Kind.FILE;
            default -> Kind.OTHER;
        };
        long size = kind == Kind.FILE ? Long.parseLong(line.group(3)) : 0;
        Instant modified = Instant.parse(line.group(4) + "T" + line.group(5) + "Z");
        String mark = kind == Kind.FILE ? size + " " + modified.getEpochSecond() : "other";
        return new Member(name, kind, Optional.of(bits(line.group(2))), size, modified, mark, Set.of());
    }

    private static int bits(String letters) {
        int bits = 0;
        for (int i = 0; i < letters.length(); i++) {
            bits |= "rwxst".indexOf(letters.charAt(i)) >= 0 ? 0400 >> i : 0;
            bits |= "sStT".indexOf(letters.charAt(i)) >= 0 ? 04000 >> (i / 3) : 0;
        }
        return bits;
    }

    private static String unquoted(String text) {
        String bytes = ESCAPE.matcher(text).replaceAll(escape -> {
            if (escape.group(1) != null) {
                return Matcher.quoteReplacement(Character.toString(Integer.parseInt(escape.group(1), 8)));
            }
            int control = "abtnvfr".indexOf(escape.group(2));
            return control < 0 ? "$2" : Character.toString(7 + control);
        });
        return new String(bytes.getBytes(ISO_8859_1), UTF_8);
    }

    @Override
    public String handler() {
        return compressor.equals("gzip") ? "TgzArchive" : "TarArchive";
    }

    @Override
    public Set<Member> outdated(Map<Member, Spot> present, Permissions wanted) {
        return present.entrySet().stream()
                .filter(entry -> isOutdated(entry.getKey(), entry.getValue().state(), wanted))
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
    }

    private boolean isOutdated(Member member, FileState state, Permissions wanted) {
        long age = member.modified().getEpochSecond() - state.modified().getEpochSecond();
        if (selection.has("--skip-old-files")
                || (age <= 0 && (selection.keepNewer() || selection.has("--keep-newer-files")))) {
            return false;
        }
        Set<String> found = member.differences();
        if (state.kind() != member.kind() || member.kind() != Kind.FILE) {
            return state.kind() != member.kind() || found.contains("Symlink");
        }
        boolean setsOwners = user.id() == 0 && !selection.has("--no-same-owner", "-o");
        return age != 0
                || state.size() != member.size()
                || found.contains("Contents")
                || (wanted.mode().isEmpty() && !hasItsMode(member, state, wanted))
                || (setsOwners && wanted.owner().isEmpty() && found.contains("Uid"))
                || (setsOwners && wanted.group().isEmpty() && found.contains("Gid"));
    }

    /** A change of owner clears the set-id bits. */
    private boolean hasItsMode(Member member, FileState state, Permissions wanted) {
        int compared = wanted.owner().isPresent() || wanted.group().isPresent() ? 01777 : 07777;
        return ((mode(member) ^ state.mode().bits()) & compared) == 0;
    }

    @Override
    public Optional<FileMode> folderMode(Member member, FileState present) {
        // A folder whose whole name is stripped is passed over. Set-id bits that came from the parent are kept.
        return Optional.of(mode(member) | (present.mode().bits() & 06000))
                .filter(bits -> !member.listed().isEmpty() && !selection.has("--no-overwrite-dir", "--skip-old-files"))
                .map(FileMode::new);
    }

    @Override
    public int mode(Member member) {
        boolean exact = selection.has("-p", "--same-permissions", "--preserve-permissions")
                || (user.id() == 0 && !selection.has("--no-same-permissions"));
        return member.mode().orElseThrow() & (exact ? 07777 : 0777 & ~user.umask());
    }

    @Override
    public List<String> unpacking(HostPath folder) {
        return Stream.concat(Stream.of("unpack_tar", folder.text(), compressor), selection.tarWords().stream())
                .toList();
    }
}
