package org.woolyprovision.engine.host.view;

import java.time.DateTimeException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.host.shell.Identity;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.FileState.Kind;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Lookahead;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.engine.plan.Unforeseen;

/** A host with an overlay on it. Links are followed here, a name at a time, so that planned ones count too. */
public final class MachineView implements HostView {
    private static final int MOST_LINKS = 40;
    private static final int GROUP_WRITES = 0020;
    private static final int ALL_WRITE = 0002;
    private static final int UNDECODABLE = 0xFFFD;

    private final String name;
    private final HostReader reader;
    private final Overlay overlay;

    public MachineView(String name, HostReader reader, Overlay overlay) {
        this.name = name;
        this.reader = reader;
        this.overlay = overlay;
    }

    @Override
    public String name() {
        return name;
    }

    public Identity identity() {
        return reader.identity();
    }

    public Overlay overlay() {
        return overlay;
    }

    @Override
    public FileState stat(HostPath path) {
        return locate(path, false).state();
    }

    @Override
    public HostPath resolve(HostPath path) {
        return locate(path, true).path();
    }

    @Override
    public Optional<String> checksum(HostPath path) {
        return checksum(locate(path, true));
    }

    public Optional<String> checksum(Located file) {
        return file.node().is(Kind.FILE) ? Optional.of(reader.checksum(file.path(), file.node())) : Optional.empty();
    }

    @Override
    public Optional<Content> content(HostPath path) {
        return content(locate(path, true));
    }

    public Optional<Content> content(Located file) {
        if (!file.node().is(Kind.FILE)) {
            return Optional.empty();
        }
        return Optional.of(file.node().planned().orElseGet(() -> reader.content(file.path(), file.node())));
    }

    @Override
    public List<String> list(HostPath directory) {
        Located folder = locate(directory, true);
        if (!folder.state().exists()) {
            return List.of();
        }
        if (!folder.node().is(Kind.DIRECTORY)) {
            throw new TaskFailure("cannot list " + directory + ": it is not a folder");
        }
        Set<String> names = new TreeSet<>(overlay.hidesBelow(folder.path()) ? List.of() : reader.list(folder.path()));
        for (String planned : overlay.namesBelow(folder.path())) {
            if (stat(folder.path().resolve(planned)).exists()) {
                names.add(planned);
            } else {
                names.remove(planned);
            }
        }
        return List.copyOf(names);
    }

    @Override
    public Map<String, FileState> entries(HostPath directory) {
        HostPath folder = resolve(directory);
        if (!overlay.hidesBelow(folder)) {
            reader.look(list(folder).stream().map(folder::resolve).toList());
        }
        return HostView.super.entries(folder);
    }

    /** The same host, with an overlay that can be added to without any effect on this one. */
    public MachineView scratch() {
        return new MachineView(name, reader, overlay.copy());
    }

    @Override
    public <T> T read(Fact<T> fact) {
        return read(fact, false);
    }

    @Override
    public <T> T readRecent(Fact<T> fact) {
        return read(fact, true);
    }

    @SuppressWarnings("unchecked") // RunCommand.setting pairs a Fact<T> with a T.
    private <T> T read(Fact<T> fact, boolean mayBeRecent) {
        Optional<Object> planned =
                fact instanceof Unforeseen ? Optional.of(overlay.isProvisional()) : overlay.fact(fact);
        return planned.isPresent() ? (T) planned.get() : parse(fact, reader.answer(fact, mayBeRecent, this::anchored));
    }

    /** A parser is written for what its command prints, and a host may print anything. */
    private static <T> T parse(Fact<T> fact, CommandResult answer) {
        try {
            return fact.parse(answer);
        } catch (IllegalArgumentException | IndexOutOfBoundsException | NoSuchElementException | DateTimeException e) {
            throw new TaskFailure(
                    "the host's answer about " + fact.getClass().getSimpleName() + " cannot be understood ("
                            + e.getClass().getSimpleName() + "); if the host is healthy, please report it",
                    e);
        }
    }

    @Override
    public void lookAhead(Lookahead reads) {
        reader.lookAhead(reads);
    }

    /** The command with its folder made absolute. */
    public Command anchored(Command command) {
        return command.directory().map(folder -> command.in(absolute(folder))).orElse(command);
    }

    public HostPath absolute(HostPath path) {
        return Anchors.absolute(path, identity(), this);
    }

    /** Follows the links in the folders of {@code path}, and with {@code throughLast} one at its end too. */
    public Located locate(HostPath path, boolean throughLast) {
        HostPath absolute = absolute(path);
        // The cache names nothing by way of a link, so what it has needs no walk.
        Optional<PathNode> direct = overlay.isEmpty() ? reader.known(absolute) : Optional.empty();
        if (direct.isPresent()
                && direct.get().problem().isEmpty()
                && !(throughLast && direct.get().is(Kind.LINK))) {
            return new Located(absolute, direct.get());
        }
        Deque<String> rest = new ArrayDeque<>(names(absolute.text()));
        Located root = new Located(Subtrees.ROOT, node(Subtrees.ROOT, absolute));
        Deque<Located> trail = new ArrayDeque<>(List.of(root));
        int links = 0;
        while (!rest.isEmpty()) {
            Located folder = trail.getLast();
            String next = rest.removeFirst();
            if (next.equals("..")) {
                if (trail.size() > 1) {
                    trail.removeLast();
                }
                continue;
            }
            HostPath step = folder.path().resolve(next);
            PathNode node = folder.node().is(Kind.DIRECTORY)
                    ? node(step, new HostPath(step + "/" + String.join("/", rest)))
                    : PathNode.ABSENT;
            if (!node.is(Kind.LINK) || (rest.isEmpty() && !throughLast)) {
                trail.addLast(new Located(step, node));
                continue;
            }
            if (++links > MOST_LINKS) {
                throw new TaskFailure("cannot follow " + path + ": its links form a loop; remove or mend " + step);
            }
            requireSafeToFollow(step, node.state(), trail);
            String target = node.state().linkTarget();
            new ArrayDeque<>(names(target)).descendingIterator().forEachRemaining(rest::addFirst);
            if (target.startsWith("/")) {
                trail = new ArrayDeque<>(List.of(root));
            }
        }
        return trail.getLast();
    }

    /**
     * Whoever made a link chooses which file is changed. The kernel has such a rule only for folders like /tmp, and
     * cannot apply it to a link that is followed here. Many a home folder may be written by its owner's own group.
     */
    private void requireSafeToFollow(HostPath path, FileState link, Deque<Located> trail) {
        if (!isTrusted(link) && isInASharedFolder(link, trail)) {
            throw new TaskFailure(
                    "will not follow " + path + ", a link that " + link.owner().name()
                            + " put in a shared folder; remove it, name its target, or give it to root with chown -h");
        }
        if (link.linkTarget().indexOf(UNDECODABLE) >= 0) {
            throw new TaskFailure("cannot follow " + path + ": the name of its target is not UTF-8; rename the target");
        }
    }

    /** Folders that other users have made in a shared one count as part of it. */
    private boolean isInASharedFolder(FileState link, Deque<Located> trail) {
        for (Iterator<Located> upwards = trail.descendingIterator(); upwards.hasNext(); ) {
            FileState folder = upwards.next().state();
            int bits = folder.mode().bits();
            if ((bits & ALL_WRITE) != 0
                    || ((bits & GROUP_WRITES) != 0
                            && link.owner().id() != folder.owner().id())) {
                return true;
            }
            if (isTrusted(folder)) {
                break;
            }
        }
        return false;
    }

    private boolean isTrusted(FileState state) {
        return state.owner().id() == 0
                || state.owner().id() == identity().user().id();
    }

    /** Where {@code path} is, also if it cannot be read or what is there is not known. */
    public HostPath placeOf(HostPath path, boolean throughLast) {
        HostPath absolute = absolute(path);
        try {
            return locate(absolute, throughLast).path();
        } catch (UnknownValueException | TaskFailure e) {
            return absolute.parent()
                    .map(folder -> placeOf(folder, true).resolve(absolute.name()))
                    .orElse(absolute);
        }
    }

    private PathNode node(HostPath path, HostPath destination) {
        PathNode node = overlay.node(path)
                .map(planned -> planned.state().exists()
                        ? planned.withState(Permissions.asSeenBy(identity(), planned.state()))
                        : planned)
                .orElseGet(() -> reader.node(path, destination));
        if (!node.state().exists()) {
            overlay.requireStaysAbsent(path);
        }
        return node;
    }

    private static List<String> names(String path) {
        return Arrays.stream(path.split("/"))
                .filter(name -> !name.isEmpty() && !name.equals("."))
                .toList();
    }
}
