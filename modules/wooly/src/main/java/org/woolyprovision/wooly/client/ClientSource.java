package org.woolyprovision.wooly.client;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.module.SourceFile;
import org.woolyprovision.engine.plan.Content;

/**
 * Where the client libraries come from: exactly one of a release tag, a URL and a path.
 *
 * @param url a folder that holds the libraries, or an archive of them
 * @param path a folder or an archive on the control machine
 * @param releases the URL that a release's tag is added to
 * @param files the libraries' names
 * @param checksums the SHA-256 that each must have, by its name
 */
public record ClientSource(
        Optional<String> release,
        Optional<String> url,
        Optional<SourceFile> path,
        String releases,
        List<String> files,
        Optional<Map<String, String>> checksums) {

    public ClientSource {
        long given = Stream.of(release, url, path).filter(Optional::isPresent).count();
        if (given != 1) {
            throw new InputException(
                    given == 0
                            ? "nothing says where WoolyAI's client libraries come from"
                            : "the client libraries have more than one source",
                    "set exactly one of wooly_client_release (a tag), wooly_client_url and wooly_client_source (a local folder or archive)");
        }
        if (release.filter(tag -> !tag.matches("\\w[\\w.+-]*")).isPresent()) {
            throw new InputException(
                    "wooly_client_release is not a release's tag",
                    "give a tag such as nvidia-arm64-0.2.1; a URL goes in wooly_client_url");
        }
        url.ifPresent(Download::address);
        files = files.stream().distinct().toList();
        if (files.isEmpty() || files.stream().anyMatch(name -> !name.matches("\\w[\\w.+-]*"))) {
            throw new InputException(
                    "wooly_client_files is empty, or holds something other than a file's name",
                    "list plain names such as libwooly.so");
        }
        if (checksums.isPresent() && !checksums.get().keySet().equals(Set.copyOf(files))) {
            throw new InputException(
                    "wooly_client_checksums does not name just the libraries",
                    "give a checksum for each of " + String.join(", ", files));
        }
    }

    /** Empty for a local source. */
    Optional<URI> address() {
        return url.or(() -> release.map(tag -> releases.replaceFirst("/+$", "") + "/" + tag))
                .map(Download::address);
    }

    /** The libraries by name. A download or an archive is unpacked into the cache the first time. */
    public Map<String, Path> libraries() {
        Path folder = path.map(
                        local -> Files.isDirectory(local.path()) ? local.path() : LibraryCache.unpacked(local, files))
                .orElseGet(() -> LibraryCache.downloaded(address().orElseThrow(), files));
        List<String> missing = files.stream()
                .filter(name -> !Files.isRegularFile(folder.resolve(name)))
                .toList();
        if (!missing.isEmpty()) {
            throw new InputException(
                    path.map(SourceFile::written).orElse("the cache folder " + folder) + " lacks "
                            + String.join(", ", missing),
                    "put all of WoolyAI's client libraries there, or list this release's names in wooly_client_files");
        }
        Map<String, Path> libraries = new LinkedHashMap<>();
        for (String name : files) {
            Elf.require(
                    folder.resolve(name),
                    name + " in " + path.map(SourceFile::written).orElse(folder.toString()));
            String found = Content.of(folder.resolve(name)).sha256();
            if (checksums
                    .filter(wanted -> !found.equalsIgnoreCase(wanted.get(name)))
                    .isPresent()) {
                throw new InputException(
                        name + " has the checksum " + found + ", and wooly_client_checksums has another",
                        "get the right libraries" + (path.isPresent() ? "" : " by deleting " + folder)
                                + ", or correct the checksums if these are a new release");
            }
            libraries.put(name, folder.resolve(name));
        }
        return libraries;
    }
}
