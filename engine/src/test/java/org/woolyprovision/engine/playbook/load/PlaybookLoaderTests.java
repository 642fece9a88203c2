package org.woolyprovision.engine.playbook.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.playbook.Block;
import org.woolyprovision.engine.playbook.Play;
import org.woolyprovision.engine.playbook.Playbook;
import org.woolyprovision.engine.playbook.Step;
import org.woolyprovision.engine.playbook.Task;
import org.woolyprovision.engine.yaml.Cases;

class PlaybookLoaderTests {
    @TempDir
    Path folder;

    static Stream<Named<Cases.Case>> plays() {
        return Cases.sites(PlaybookLoaderTests.class, "plays.txt");
    }

    static Stream<Named<Cases.Case>> faults() {
        return Cases.sites(PlaybookLoaderTests.class, "faults.txt");
    }

    private Playbook load(Path file) {
        return new PlaybookLoader(SampleModules.REGISTRY, folder.resolve("bundled")).load(file);
    }

    private static Path write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    private static Task firstTask(Play play) {
        Step first = play.sections().get(1).get(0);
        return (Task) (first instanceof Block role ? role.steps().get(0) : first);
    }

    @ParameterizedTest
    @MethodSource("plays")
    void aPlaybookLoadsAsItsOutline(Cases.Case site) throws IOException {
        assertThat(Outline.of(load(site.writeTo(folder)))).isEqualTo(site.expected());
    }

    @ParameterizedTest
    @MethodSource("faults")
    void everyFaultHasItsPlaceAndRemedy(Cases.Case broken) {
        broken.assertErrorsOf(() -> load(broken.writeTo(folder)));
    }

    @Test
    void freeTextAndItsOptionsJoinTheArgumentsUnderArgs() throws IOException {
        Task task =
                firstTask(load(write(folder.resolve("site.yml"), """
                - hosts: all
                  tasks:
                    - command: make CC=gcc chdir=/src {{ 'a' ~ 'll' }}
                      args: {chdir: /other, creates: /done}
                """)).plays().get(0));
        assertThatThrownBy(() ->
                        task.call().bind(Scope.of(Map.of()), task.searchPath()).plan(null))
                .hasMessageContaining("cmd=make CC=gcc all, chdir=Optional[/src], creates=Optional[/done]");
    }

    @Test
    void aSiteOverridesWhatIsBundledInAJar() throws IOException {
        try (FileSystem jar = FileSystems.newFileSystem(folder.resolve("program.jar"), Map.of("create", "true"))) {
            Path root = jar.getPath("/");
            Path role = root.resolve("playbooks/roles/client");
            write(root.resolve("playbooks/site.yml"), "- {hosts: all, roles: [client]}");
            write(role.resolve("tasks/main.yml"), "- debug:");
            write(role.resolve("defaults/main/a.yml"), "a: 1");
            Path site = write(folder.resolve("site.yml"), """
                    - import_playbook: wooly.provision.site
                    - {hosts: all, roles: [wooly.provision.client]}
                    """);

            List<Play> plays =
                    new PlaybookLoader(SampleModules.REGISTRY, root).load(site).plays();

            assertThat(plays).extracting(Play::bundled).containsExactly(true, false);
            assertThat(plays.get(0).roles().defaults()).containsEntry("a", 1L);
            assertThat(firstTask(plays.get(0)).source().file())
                    .isEqualTo("bundled:playbooks/roles/client/tasks/main.yml");
            assertThat(firstTask(plays.get(0)).searchPath().folders())
                    .isEqualTo(List.of(folder, role, role.resolve("tasks"), root.resolve("playbooks"), root));
            assertThat(firstTask(plays.get(1)).searchPath().folders())
                    .isEqualTo(List.of(folder, role, role.resolve("tasks"), root));
        }
    }

    @Test
    void aSitesOwnRoleIsSearchedBeforeItsPlay() throws IOException {
        Path role = folder.resolve("plays/roles/a");
        write(role.resolve("tasks/main.yml"), "- debug:");
        write(folder.resolve("plays/inner.yml"), "- {hosts: all, roles: [a]}");
        Play play = load(write(folder.resolve("site.yml"), "- import_playbook: plays/inner.yml"))
                .plays()
                .get(0);
        assertThat(firstTask(play).searchPath().folders())
                .containsExactly(
                        role, role.resolve("tasks"), folder.resolve("plays"), folder, folder.resolve("bundled"));
    }

    @Test
    void noLineIsShownOfAFileThatInheritsNoLog() throws IOException {
        write(folder.resolve("steps.yml"), "- copy: {dest: /a, contnt: hunter2}");
        Path site = write(folder.resolve("site.yml"), "- {hosts: all, no_log: true, tasks: [import_tasks: steps.yml]}");
        assertThat(Cases.errorsOf(() -> load(site))).singleElement().satisfies(error -> {
            assertThat(error.summary()).contains("contnt");
            assertThat(error.source().orElseThrow().text()).isEmpty();
        });
    }

    @Test
    void aMisspeltPlaybookGetsASuggestion() throws IOException {
        write(folder.resolve("site.yml"), "");
        assertThatThrownBy(() -> load(folder.resolve("site.yaml")))
                .hasMessageContainingAll("does not exist", "\"site.yml\"");
    }
}
