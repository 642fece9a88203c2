package org.woolyprovision.core.transfer;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.woolyprovision.core.file.Permissions;
import org.woolyprovision.engine.glob.Wildcard;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.FileMode;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.FileState.Kind;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.engine.shell.ShellWords;

/** A zip archive, whose members are compared with the destination by their CRC. */
record Zip(Selection selection, Unpacker user, List<Member> members, HostView host) implements Archive {

    static Zip survey(Source source, Selection selection, HostView host) {
        selection.extraOpts().stream()
                .filter(word -> !word.matches("-[jnoq]|-qq|"))
                .findFirst()
                .ifPresent(word -> {
                    throw new TaskFailure(source.shown()
                            + " is a zip archive, for which \"extra_opts\" takes only -j, -n, -o and -q. Remove " + word
                            + ".");
                });
        Unpacker user = Unpacker.of(host);
        Predicate<String> chosen = selection.include().isEmpty()
                ? Wildcard.anyOf(selection.exclude()).negate()
                : Wildcard.anyOf(selection.include());
        boolean flat = selection.has("-j");
        List<Member> members = ZipDirectory.read(source, user.zone(), host).stream()
                .filter(member -> chosen.test(member.listed()) && !(flat && member.kind() == Kind.DIRECTORY))
                .map(member -> flat ? flattened(member) : member)
                .toList();
        if (members.isEmpty()) {
            throw new TaskFailure(source.shown() + " has no files to unpack. Check \"include\" and \"exclude\".");
        }
        return new Zip(selection, user, members, host);
    }

    private static Member flattened(Member member) {
        String name = member.listed().substring(member.listed().lastIndexOf('/') + 1);
        return new Member(
                name, member.kind(), member.mode(), member.size(), member.modified(), member.mark(), Set.of());
    }

    @Override
    public String handler() {
        return "ZipArchive";
    }

    @Override
    public Set<Member> outdated(Map<Member, Spot> present, Permissions wanted) {
        Set<Member> outdated = new HashSet<>();
        Map<Member, String> alike = new LinkedHashMap<>();
        present.forEach((member, spot) -> {
            if (selection.has("-n")
                    || (selection.keepNewer() && spot.state().modified().isAfter(member.modified()))) {
                return;
            }
            if (looksTheSame(member, spot.state(), wanted)) {
                alike.put(member, spot.path().text());
            } else {
                outdated.add(member);
            }
        });
        if (!alike.isEmpty()) {
            CommandResult said = Scripts.ask(
                    host, Scripts.calling("crcs " + ShellWords.join(List.copyOf(alike.values())), "crc.sh"));
            if (!said.succeeded()) {
                throw new TaskFailure("cannot compare the archive with \"dest\": " + said.explanation());
            }
            Iterator<String> sums = said.stdout().lines().iterator();
            for (Member member : alike.keySet()) {
                if (!member.mark().equals(sums.next().replace("=", "crc"))) {
                    outdated.add(member);
                }
            }
        }
        return outdated;
    }

    private boolean looksTheSame(Member member, FileState state, Permissions wanted) {
        return state.kind() == member.kind()
                && state.size() == member.size()
                && (wanted.owner().isPresent() || state.owner().id() == user.id())
                && (wanted.mode().isPresent()
                        || member.kind() == Kind.LINK
                        || member.mode().isEmpty()
                        || state.mode().bits() == mode(member));
    }

    @Override
    public Optional<FileMode> folderMode(Member member, FileState present) {
        return Optional.empty();
    }

    @Override
    public int mode(Member member) {
        return member.mode().orElse((member.kind() == Kind.DIRECTORY ? 0777 : 0666) & ~user.umask());
    }

    @Override
    public List<String> unpacking(HostPath folder) {
        List<String> call = new ArrayList<>(List.of("unpack_zip", folder.text(), selection.has("-j") ? "-j" : ""));
        call.addAll(selection.include());
        if (!selection.exclude().isEmpty()) {
            call.add("-x");
            call.addAll(selection.exclude());
        }
        return call;
    }
}
