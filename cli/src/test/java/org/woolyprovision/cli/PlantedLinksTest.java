package org.woolyprovision.cli;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.woolyprovision.cli.SiteFolder.Ran;
import org.woolyprovision.engine.local.LocalUser;

/** Another user has put links in a shared folder: {@code file} to root's file, and {@code folder} to the folder of that. */
@Tag("slow")
class PlantedLinksTest {
    private static final int OTHER = 65534;

    @TempDir
    Path folder;

    private SiteFolder site;
    private String before;

    @BeforeEach
    void plant() throws Exception {
        assumeTrue(LocalUser.isRoot(), "only root can make a link that is another user's");
        site = new SiteFolder(folder)
                .withHosts()
                .write("private/secret", "top secret\n")
                .write("member", "text");
        Shell.run(
                folder,
                "sh",
                "-ec",
                "mkdir -m 2775 shared; chmod 600 private/secret; tar -cf a.tar member;"
                        + " tar -cf below.tar --transform s,^,folder/, member; ln -s ../private/secret shared/file;"
                        + " ln -s ../private shared/folder; chown -h " + OTHER + " shared/*");
        before = privateFiles();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "copy: {content: x, dest: HERE/shared/file, follow: true}",
                "copy: {content: x, dest: HERE/shared/folder/new}",
                "copy: {content: x, dest: HERE/shared/folder}",
                "copy: {src: HERE/shared/file, dest: HERE/copied, remote_src: true}",
                "lineinfile: {path: HERE/shared/file, line: x}",
                "blockinfile: {path: HERE/shared/file, block: x}",
                "replace: {path: HERE/shared/file, regexp: top}",
                "file: {path: HERE/shared/file, mode: '0666'}",
                "file: {path: HERE/shared/file, state: touch}",
                "file: {path: HERE/shared, state: directory, mode: '0777', recurse: true}",
                "file: {path: HERE/shared/folder/secret, state: absent}",
                "file: {path: HERE/hard, src: HERE/shared/folder/secret, state: hard}",
                "tempfile: {path: HERE/shared/folder}",
                "slurp: {src: HERE/shared/file}",
                "fetch: {src: HERE/shared/file, dest: HERE/fetched}",
                "fetch: {src: HERE/member, dest: HERE/shared/file, flat: true}",
                "fetch: {src: HERE/member, dest: HERE/shared/folder}",
                "unarchive: {src: a.tar, dest: HERE/shared/folder}",
                "unarchive: {src: below.tar, dest: HERE/shared}",
                "get_url: {url: 'file://HERE/member', dest: HERE/shared/folder/new}",
                "get_url: {url: 'file://HERE/shared/file', dest: HERE/copied}",
                "slurm_conf: {path: HERE/shared/file, set: {TaskProlog: /p}, slurm_version: '24.11'}"
            })
    void noModuleFollowsThem(String task) throws Exception {
        Ran ran = apply(task);

        assertThat(ran.all()).contains("will not follow").doesNotContain("top secret");
        assertThat(privateFiles()).isEqualTo(before);
    }

    @ParameterizedTest(name = "in a folder of mode {0} and user {1}, a link of user {2}: {3}")
    @CsvSource({
        "1777, 0, 65534, 1",
        "777, 0, 65534, 1",
        "777, 65534, 65534, 1",
        "770, 1, 65534, 1",
        "775, 65534, 65534, 0",
        "755, 0, 65534, 0",
        "1777, 65534, 0, 0"
    })
    void aFolderIsSharedIfOthersThanItsOwnerMayWriteInIt(String mode, int owner, int planter, int exit)
            throws IOException {
        Files.setAttribute(folder.resolve("shared"), "unix:mode", Integer.parseInt(mode, 8));
        Files.setAttribute(folder.resolve("shared"), "unix:uid", owner);
        Files.setAttribute(folder.resolve("shared/file"), "unix:uid", planter, NOFOLLOW_LINKS);

        assertThat(apply("slurp: {src: HERE/shared/file}").exit()).isEqualTo(exit);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "plan site.yml --plan-key key -o shared/file",
                "plan site.yml --plan-key key -o shared/folder/new.plan",
                "plan site.yml --plan-key shared/folder/key -o new.plan",
                "drift site.yml --report shared/folder/report.json",
                "drift site.yml --report-dir shared/folder",
                "drift site.yml --report-dir shared/folder/reports",
                "vault encrypt member --vault-id member --output shared/file"
            })
    void noReportOrPlanIsWrittenThroughThem(String line) throws Exception {
        Ran ran = site.tasks("- ping:\n").run(line.split(" "));

        assertThat(ran.err()).contains("another user's symbolic link");
        assertThat(privateFiles()).isEqualTo(before);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "1777 | slurp: {src: HERE/homes/mine/file}",
                "755 | file: {path: HERE/homes, state: directory, mode: g+rw, recurse: true}"
            })
    void oneInAUsersOwnFolderIsNotFollowedBelowASharedOneOrOnTheWayThroughATree(String mode, String task)
            throws Exception {
        Shell.run(
                folder,
                "sh",
                "-ec",
                "mkdir -m " + mode + " homes; mkdir -m 755 homes/mine;"
                        + " ln -s ../../private/secret homes/mine/file; chown -hR " + OTHER + " homes/mine");

        assertThat(apply(task).all()).contains("will not follow");
        assertThat(privateFiles()).isEqualTo(before);
    }

    @Test
    void theJournalIsNotKeptBehindOne() throws Exception {
        Ran ran = site.tasks("- copy: {content: x, dest: HERE/new}\n")
                .run(
                        "apply",
                        "site.yml",
                        "-l",
                        "gpu01",
                        "-e",
                        "provision_state_dir=" + folder + "/shared/folder/state");

        assertThat(ran.all()).contains("will not follow");
        assertThat(privateFiles()).isEqualTo(before);
    }

    private Ran apply(String task) throws IOException {
        return site.tasks("- " + task + "\n").run("apply", "site.yml", "-l", "gpu01", "-D", "-v");
    }

    private String privateFiles() throws Exception {
        return Shell.run(folder, "find", "private", "-printf", "%p %m %u %s %n %C@\\n")
                .out();
    }
}
