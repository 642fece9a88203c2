package org.woolyprovision.engine.plan;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One step towards the wanted state. Diffs, the dry run and the journal are written once, for these. */
public sealed interface Change {

    /** A change to what is at one path. */
    sealed interface OfPath extends Change {
        HostPath path();

        /** Whether it lands on what a link at {@code path} leads to. */
        default boolean goesThroughLink() {
            return this instanceof Write write && !write.liberties().contains(Liberty.REPLACE_LINK);
        }

        /** Whether what is there stays, with other attributes or times. */
        default boolean onlyAmends() {
            return this instanceof SetAttributes || this instanceof SetTimes;
        }
    }

    /** Creates a file or replaces its content, through a link if {@code path} is one. Its folder must exist. */
    sealed interface Write extends OfPath {
        Attributes attributes();

        /** Must succeed before the file lands; {@code %s} in its words stands for the staged copy. */
        Optional<Command> validator();

        Set<Liberty> liberties();
    }

    /** What a write does only if it is asked to. */
    enum Liberty {
        /** A link at the path gives way to the file. */
        REPLACE_LINK,
        /** A file that is a mount point, and so cannot be replaced, is written in place. */
        OVERWRITE_MOUNTED
    }

    /** Writes content that the control machine has. */
    record WriteFile(
            HostPath path, Content content, Attributes attributes, Optional<Command> validator, Set<Liberty> liberties)
            implements Write {
        public WriteFile(HostPath path, Content content, Attributes attributes, Optional<Command> validator) {
            this(path, content, attributes, validator, Set.of());
        }

        public WriteFile(HostPath path, Content content, Attributes attributes) {
            this(path, content, attributes, Optional.empty());
        }
    }

    /** Writes the content of another file on the host, which need not travel, and takes that file's times. */
    record CopyFile(
            HostPath path, HostPath source, Attributes attributes, Optional<Command> validator, Set<Liberty> liberties)
            implements Write {}

    /**
     * Copies the file at {@code path}, with all its attributes, ahead of the next change. The name of the
     * copy differs from run to run, so no report or saved plan has it.
     */
    record BackUp(HostPath path, HostPath copy) implements OfPath {}

    /** Gives {@code source} another name, in place of the link or file that is there. */
    record MakeHardLink(HostPath path, HostPath source) implements OfPath {}

    /** Sets the times of {@code path} itself. */
    record SetTimes(HostPath path, Stamp accessed, Stamp modified) implements OfPath {}

    /** Makes one folder, inside one that exists. */
    record MakeDirectory(HostPath path, Attributes attributes) implements OfPath {}

    /** Makes a symbolic link, in place of the link or file that is there. */
    record MakeLink(HostPath path, String target) implements OfPath {}

    /** Sets the attributes of {@code path} itself; resolve it first to reach through a link. */
    record SetAttributes(HostPath path, Attributes attributes) implements OfPath {}

    /**
     * Puts a copy from the host's journal back. Only a rollback and a {@link BackUp} ask for this.
     *
     * @param overFile if empty, the copy keeps all its attributes; otherwise only its times, and it takes the attributes
     *     of the file that is there, and then these
     */
    record Restore(HostPath path, HostPath copy, Optional<Attributes> overFile) implements OfPath {}

    /** Removes a file, a link, or a folder with all it holds. */
    record Remove(HostPath path) implements OfPath {}

    /**
     * Runs a command. A dry run does not; it takes {@code sets} as true and {@code touches} as unknown from then on.
     *
     * @param description what the plan shows, such as "restart slurmd"
     * @param sets the value that each of these facts has afterwards
     * @param touches paths that the command creates, changes or removes
     */
    record RunCommand(
            String description,
            Command command,
            Effect effect,
            Optional<Command> undo,
            Map<Fact<?>, Object> sets,
            List<HostPath> touches)
            implements Change {

        public RunCommand {
            sets = Map.copyOf(sets);
            touches = List.copyOf(touches);
        }

        public RunCommand(String description, Command command, Effect effect) {
            this(description, command, effect, Optional.empty(), Map.of(), List.of());
        }

        public RunCommand undoneBy(Command reverse) {
            return new RunCommand(description, command, effect, Optional.of(reverse), sets, touches);
        }

        public <T> RunCommand setting(Fact<T> fact, T value) {
            Map<Fact<?>, Object> more = new HashMap<>(sets);
            more.put(fact, value);
            return new RunCommand(description, command, effect, undo, more, touches);
        }

        public RunCommand touching(List<HostPath> paths) {
            return new RunCommand(description, command, effect, undo, sets, paths);
        }
    }

    /** How much is known of what a command does. */
    enum Effect {
        /** A wait, a probe or a test job. It is no change, and no drift. */
        NONE,
        /** Needed now, and does only what it declares. */
        DECLARED,
        /** Needed now, but may do anything: later diffs are provisional. */
        UNDECLARED,
        /** Runs every time and may do anything: "not checked", and later diffs are provisional. */
        UNCHECKED
    }
}
