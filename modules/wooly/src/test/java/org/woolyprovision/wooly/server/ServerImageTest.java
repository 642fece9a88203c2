package org.woolyprovision.wooly.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.module.SourceFile;
import org.woolyprovision.wooly.archive.Packer;

class ServerImageTest {
    private static final String NAME = "woolyai/server:cuda12.9.1-latest";

    @TempDir
    Path folder;

    @Test
    void aPulledImageMovesWithItsNameAndRevisionAlone() {
        assertThat(pulled(NAME, null))
                .matches("localhost/woolyai-server:pinned-[0-9a-f]{12}")
                .isEqualTo(pulled("docker.io/" + NAME, null))
                .isNotIn(pulled(NAME, "june"), pulled("woolyai/server:cuda13.1.1-latest", null));
        assertThat(pulled(NAME, "june")).isEqualTo(pulled(NAME, "june")).isNotEqualTo(pulled(NAME, "july"));
        assertThat(pulled("site:5000/server", null)).isEqualTo(pulled("site:5000/server:latest", null));
    }

    @Test
    void aLoadedImageMovesWithItsContentAlone() throws IOException {
        String pinned = loaded(image("aaa.json", NAME).as("tar")).pinned();

        assertThat(loaded(image("aaa.json", NAME).as("tar.gz")).pinned()).isEqualTo(pinned);
        assertThat(loaded(image("blobs/sha256/aaa", "docker.io/" + NAME).as("tar.bz2"))
                        .pinned())
                .isEqualTo(pinned);
        assertThat(new ServerImage(
                                "site/server:v1",
                                loaded(image("aaa.json", "site/server:v1").as("tar"))
                                        .archive(),
                                Optional.of("june"))
                        .pinned())
                .isEqualTo(pinned);
        assertThat(loaded(image("bbb.json", NAME).as("tar")).pinned()).isNotIn(pinned, pulled(NAME, null));
    }

    @Test
    void theNamedImageIsPickedFromSeveral() throws IOException {
        Packer several = manifest("""
                [{"Config": "x.json", "RepoTags": null}, {"Config": "y.json", "RepoTags": ["other:1"]},
                 {"Config": "aaa.json", "RepoTags": ["other:2", "%s"]}]""".formatted(NAME));

        assertThat(ImageArchive.imageId(loaded(several.as("tar")).archive().orElseThrow(), NAME))
                .isEqualTo("aaa");
    }

    @ParameterizedTest
    @ValueSource(strings = {"tar", "tar.gz"})
    void aCutArchiveIsRefusedOnEitherSideOfItsManifest(String format) throws IOException {
        byte[] layer = new byte[50_000];
        new Random(1).nextBytes(layer);
        byte[] whole = image("aaa.json", NAME).file("last/layer.tar", layer).as(format);

        assertRefused(Arrays.copyOf(whole, 600), "cannot be read as a container image");
        assertRefused(Arrays.copyOf(whole, whole.length / 2), "cannot be read as a container image");
    }

    @Test
    void aWrongArchiveIsRefusedWithWhatToDo() throws IOException {
        assertRefused(image("aaa.json", "other:1").as("tar"), "set wooly_server_image to what it holds: other:1");
        assertRefused(manifest("[{\"Config\": \"a\", \"RepoTags\": null}]").as("tar"), "not by its id");
        assertRefused(manifest("{}").as("tar"), "docker save");
        assertRefused(manifest("<html>").as("tar"), "is not JSON");
        assertRefused(new Packer().file("etc/passwd", new byte[1]).as("tar.gz"), "docker save");
        assertRefused(image("aaa.json", NAME).as("zip"), "Docker cannot load");
        assertRefused("<html>".getBytes(UTF_8), "docker save");
        assertRefused(new byte[0], "docker save");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "--help", "woolyai/server latest", "woolyai/server\n"})
    void whatIsNoImagesNameIsRefused(String name) {
        assertThatThrownBy(() -> pulled(name, null)).hasMessageContaining("not an image's name");
    }

    private static String pulled(String name, String revision) {
        return new ServerImage(name, Optional.empty(), Optional.ofNullable(revision)).pinned();
    }

    private static Packer image(String config, String tag) {
        return manifest("[{\"Config\": \"" + config + "\", \"RepoTags\": [\"" + tag + "\"]}]");
    }

    private static Packer manifest(String json) {
        byte[] layer = new byte[2000];
        new Random(2).nextBytes(layer);
        return new Packer().file("first/layer.tar", layer).file("manifest.json", json.getBytes(UTF_8));
    }

    private ServerImage loaded(byte[] bytes) throws IOException {
        Path file = Files.write(Files.createTempFile(folder, "", ""), bytes);
        return new ServerImage(NAME, Optional.of(new SourceFile(file, "server.tar")), Optional.empty());
    }

    private void assertRefused(byte[] bytes, String words) throws IOException {
        assertThatThrownBy(loaded(bytes)::pinned)
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("server.tar", words);
    }
}
