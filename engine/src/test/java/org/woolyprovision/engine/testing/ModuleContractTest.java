package org.woolyprovision.engine.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Attributes;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.FileMode;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.Outcome;

@Tag("slow")
class ModuleContractTest {
    record Args(HostPath folder) {}

    private static final Attributes PRIVATE =
            new Attributes(Optional.of(FileMode.parse("0700")), Optional.empty(), Optional.empty());

    @TempDir
    Path root;

    @Test
    void aModuleWithEveryKindOfChangePasses() throws IOException {
        Files.writeString(Files.createDirectories(root.resolve("old/deep")).resolve("file"), "gone");
        Files.writeString(root.resolve("edited"), "before\n");
        Files.writeString(root.resolve("closed"), "");
        TaskModule<Args> module = (args, host) -> host.stat(args.folder().resolve("new"))
                        .exists()
                ? Outcome.of()
                : Outcome.of(
                        new Change.MakeDirectory(args.folder().resolve("new"), PRIVATE),
                        new Change.MakeLink(args.folder().resolve("link"), "new"),
                        new Change.WriteFile(args.folder().resolve("link/file"), Content.of("x"), Attributes.KEEP),
                        new Change.WriteFile(args.folder().resolve("edited"), Content.of("after\n"), PRIVATE),
                        new Change.SetAttributes(args.folder().resolve("closed"), PRIVATE),
                        new Change.Remove(args.folder().resolve("old")));

        assertThat(ModuleContract.check(root, module, args()).reports()).hasSize(6);
    }

    @Test
    void aModuleThatAlwaysWritesFails() {
        TaskModule<Args> module = (args, host) ->
                Outcome.of(new Change.WriteFile(args.folder().resolve("file"), Content.of("x"), Attributes.KEEP));

        assertThatThrownBy(() -> ModuleContract.check(root, module, args())).hasMessageContaining("planning again");
    }

    @Test
    void aModuleWhoseCommandHasNoUndoFails() {
        TaskModule<Args> module = (args, host) -> {
            HostPath file = args.folder().resolve("file");
            Change touch = new Change.RunCommand("touch", Command.of("touch", file.text()), Change.Effect.DECLARED)
                    .touching(List.of(file));
            return host.stat(file).exists() ? Outcome.of() : Outcome.of(touch);
        };

        assertThatThrownBy(() -> ModuleContract.check(root, module, args())).hasMessageContaining("after undoing");
    }

    private Args args() {
        return new Args(new HostPath(root.toString()));
    }
}
