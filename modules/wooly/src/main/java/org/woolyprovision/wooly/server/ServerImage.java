package org.woolyprovision.wooly.server;

import java.util.Optional;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.module.SourceFile;
import org.woolyprovision.engine.plan.Content;

/**
 * The server's image, and the local name that pins it.
 *
 * @param archive written by {@code docker save}, to load in place of a pull
 * @param revision any text; a new one pulls a moving tag again
 */
public record ServerImage(String name, Optional<SourceFile> archive, Optional<String> revision) {

    public ServerImage {
        if (!name.matches("[a-zA-Z0-9][\\w./:@-]*")) {
            throw new InputException(
                    "wooly_server_image is not an image's name",
                    "write it as docker pull takes it, such as woolyai/server:cuda12.9.1-latest");
        }
    }

    /**
     * A name that only this program gives out, so no pull can move it. It follows from the settings alone, and so a plan
     * can show the unit before the image is there.
     */
    public String pinned() {
        String identity = archive.map(file -> ImageArchive.imageId(file, name))
                .orElseGet(() -> canonical(name) + "\n" + revision.orElse(""));
        return "localhost/woolyai-server:pinned-"
                + Content.of(identity).sha256().substring(0, 12);
    }

    /** As Docker reads a name: its first part is a registry only if it looks like a host. */
    String registry() {
        return name.matches("([^/]*[.:][^/]*|localhost)/.*") ? name.substring(0, name.indexOf('/')) : "docker.io";
    }

    /** Podman would ask which registry is meant. */
    String withRegistry() {
        return name.startsWith(registry() + "/") ? name : registry() + "/" + name;
    }

    /** One spelling for all the names that mean the same to Docker. */
    static String canonical(String name) {
        return name.replaceFirst("^(docker\\.io/)?(library/)?", "") + (name.matches(".*:[^/]+") ? "" : ":latest");
    }
}
