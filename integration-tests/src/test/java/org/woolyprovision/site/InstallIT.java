package org.woolyprovision.site;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.woolyprovision.engine.shell.ShellWords;
import org.woolyprovision.engine.testing.Manual;
import org.woolyprovision.lab.Lab;
import org.woolyprovision.lab.NeedsLab;
import org.woolyprovision.lab.Result;
import org.woolyprovision.lab.Running;
import org.woolyprovision.lab.SlurmRelease;
import org.woolyprovision.lab.Thorough;

/** Each way to install, outside the checkout. The GPUs and WoolyAI's binaries are stand-ins. */
@NeedsLab
class InstallIT {
    private static final String VERSION = "wooly-provision \\d\\S+ \\(commit [0-9a-f]{12}(-dirty)?\\)";

    /** {@code $1} starts the program, and {@code $2} is a new site's folder. The first to run installs Wooly. */
    private static final String FIRST_STEPS = """
            set -e
            printf 'IdentityFile %s/.lab/id_ed25519\\nUserKnownHostsFile %s/.lab/known_hosts\\n' "$PWD" "$PWD" >ssh_config
            $1 --version
            $1 init "$2" --controller ctl -u admin --ssh-common-args "-F $PWD/ssh_config"
            cd "$2"
            sed -i -E '/^wooly_(license_file|client_|server_archive)/d' inventory/group_vars/all.yml
            printf '%s\\n' 'wooly_license_file: ../license.json' 'wooly_client_source: ../client-libraries' \\
                'wooly_server_archive: ../server-image.tar' >>inventory/group_vars/all.yml
            $1 plan
            $1 apply
            $1 drift --report "$PWD/report.html"
            """;

    private static Site site;

    @TempDir
    Path elsewhere;

    @BeforeAll
    static void boot() {
        site = Site.up(SlurmRelease.V24_11);
        site.lab()
                .bring(
                        "ctl",
                        site.lab().site().toString(),
                        "/root/work",
                        ".lab/id_ed25519",
                        ".lab/known_hosts",
                        "license.json",
                        "client-libraries",
                        "server-image.tar");
        assertThat(site.lab().exec("ctl", "sh", "-c", "command -v java").exitCode())
                .isNotZero();
    }

    @AfterAll
    static void halt() {
        site.close();
    }

    @Test
    void theJarNeedsOnlyJava() throws IOException {
        Path jar = Files.copy(built(Lab.CHECKOUT, ".jar"), elsewhere.resolve("program.jar"));

        takeFirstSteps(
                site.lab()::run,
                System.getProperty("java.home") + "/bin/java -XX:TieredStopAtLevel=1 -jar " + jar,
                "jar");
    }

    @Test
    void theArchiveRunsOnAHeadNodeWithoutJava() throws IOException {
        site.lab().upload(built(Lab.CHECKOUT, ".tar.gz"), "ctl", "/var/tmp/program.tar.gz");
        site.sh(
                "ctl",
                "mkdir '/opt/our tools' && tar -xf /var/tmp/program.tar.gz -C '/opt/our tools' --strip-components=1"
                        + " && ln -s '/opt/our tools/bin/wooly-provision' /root/wp");

        takeFirstSteps(InstallIT::onTheController, "/root/wp", "tar");

        assertThat(site.sh("ctl", "cd '/opt/our tools' && find app/*.jsa share -size +0"))
                .contains(".jsa", "man1/wooly-provision-plan.1.gz", "completions/wooly-provision", "_wooly-provision");
        assertTheExamplesScriptsRun("/opt/our tools/share");
    }

    @Test
    void aFolderThatIsMovedOrDatedAheadMakesOneClassArchiveAndUsesIt() throws IOException {
        String shown = sh("""
                set -e; cd "$2"; tar -xf "$1"/packaging/target/*.tar.gz; mv wooly-provision-* first
                touch -d tomorrow first/app/wooly-provision.jar
                first/bin/wooly-provision --version; mv first second
                export WOOLY_PROVISION_JAVA_OPTIONS=-Xshare:on
                second/bin/wooly-provision --version
                made=$(stat -c %z second/app/*.jsa)
                second/bin/wooly-provision --version
                [ "$made" = "$(stat -c %z second/app/*.jsa)" ]
                mkdir bin; cp second/bin/wooly-provision bin/
                bin/wooly-provision --version 2>&1 || echo "exit $?"
                """, elsewhere);

        assertThat(shown)
                .containsPattern(VERSION)
                .contains("instead of copying it")
                .endsWith("exit 4");
    }

    @Test
    void theDebianPackageRunsForEveryUserAndLeavesNothingBehind() throws IOException {
        site.lab().upload(built(Lab.CHECKOUT, ".deb"), "ctl", "/var/tmp/program.deb");
        // The lab's nodes leave documents out of what they install.
        site.sh("ctl", "dpkg --path-include='/usr/share/doc/*' -i /var/tmp/program.deb");

        takeFirstSteps(InstallIT::onTheController, "wooly-provision", "deb");

        assertThat(site.lab().asUser("ctl", "wooly-provision", "--version").text())
                .matches(VERSION);
        assertThat(site.sh("ctl", "dpkg -L wooly-provision"))
                .contains(
                        "/usr/share/man/man1/wooly-provision.1.gz",
                        "/usr/share/bash-completion/completions/wooly-provision",
                        "/usr/share/zsh/vendor-completions/_wooly-provision");
        assertTheExamplesScriptsRun("/usr/share");
        site.sh(
                "ctl",
                "dpkg -r wooly-provision && ! test -e /usr/lib/wooly-provision && ! test -L /usr/bin/wooly-provision");
    }

    @Test
    void theManualsModuleIsBuiltAgainstTheJarAndRunsInAPackage() throws IOException {
        String commands = new Manual(Lab.CHECKOUT)
                .examples("sh").stream()
                        .filter(block -> block.page().equals("extending.md"))
                        .findFirst()
                        .orElseThrow()
                        .text();

        String shown = sh(
                "set -e; cp -r \"$1/examples/site-module\" \"$2\"; cd \"$2\"; mkdir host_vars\n"
                        + "echo \"provision_state_dir: $2/state\" >host_vars/localhost.yml\n"
                        + "PATH=$1/packaging/target/stage/bin:" + System.getProperty("java.home") + "/bin:$PATH\n"
                        + "JAR=" + ShellWords.quote(built(Lab.CHECKOUT, ".jar").toString()) + "\n" + commands,
                elsewhere.resolve("site"));

        assertThat(shown).contains("Keeps a notice");
        assertThat(elsewhere.resolve("site/notice.txt")).hasContent("localhost: The GPUs are off on Friday.");
    }

    @Test
    void aFreshCloneBuildsItselfAndNamesItsCommit() {
        Path clone = elsewhere.resolve("clone");
        String commit = sh(
                "git -c safe.directory='*' clone -q \"$1\" \"$2\" && git -C \"$2\" rev-parse --short=12 HEAD", clone);

        assertThat(sh("\"$2/wooly-provision\" --version", clone)).endsWith("(commit " + commit + ")");
        takeFirstSteps(site.lab()::run, clone + "/wooly-provision", "clone");
    }

    @Test
    @Thorough
    void twoBuildsOfOneCommitGiveTheSameBytes() throws IOException {
        String build =
                "git -c safe.directory='*' clone -q \"$1\" \"$2\" && cd \"$2\" && mvn -B -q -Dquick -DskipTests package";
        Path one = elsewhere.resolve("one");
        Path other = elsewhere.resolve("another place");
        sh("umask 022; export TZ=UTC LC_ALL=C.UTF-8; " + build, one);
        sh("umask 002; export TZ=Asia/Tokyo LC_ALL=C; " + build, other);

        for (String ending : List.of(".jar", ".tar.gz", ".deb")) {
            assertThat(Files.mismatch(built(one, ending), built(other, ending)))
                    .as(ending)
                    .isEqualTo(-1);
        }
    }

    private static void assertTheExamplesScriptsRun(String share) {
        String examples = ShellWords.quote(share + "/doc/wooly-provision/inventory");
        assertThat(site.sh("ctl", "find " + examples + " -name '*.sh' -printf '%m\\n' | sort -u"))
                .isEqualTo("755");
    }

    private static void takeFirstSteps(Function<String[], Result> where, String program, String folder) {
        String guide = "/usr/local/share/woolyai-guide.md";
        site.sh("ctl", "rm -f " + guide);

        String shown = where.apply(new String[] {"sh", "-c", FIRST_STEPS, "sh", program, folder})
                .text();

        assertThat(shown).containsPattern(VERSION).contains("2 x H100", "create " + guide, "No drift");
        assertThat(site.lab().read("ctl", guide)).contains("woolyai_vram");
        assertThat(site.node("gpu02", "%G")).isEqualTo("woolyai_vram:" + Site.POOL);
    }

    private static Result onTheController(String[] command) {
        return site.lab()
                .exec(
                        "ctl",
                        Stream.concat(Stream.of("env", "--chdir=/root/work"), Stream.of(command))
                                .toArray(String[]::new));
    }

    private static String sh(String script, Path clone) {
        return Running.finish(List.of("sh", "-c", script, "sh", Lab.CHECKOUT.toString(), clone.toString()))
                .text();
    }

    static Path built(Path checkout, String ending) throws IOException {
        try (DirectoryStream<Path> files =
                Files.newDirectoryStream(checkout.resolve("packaging/target"), "*" + ending)) {
            return files.iterator().next();
        }
    }
}
