package org.woolyprovision.differential;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;

/** What a program made of a case: its runs, and a listing of the files that it left. */
record Outcome(List<Trace> runs, String files) {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String SITE = "<the site folder>";

    interface Source {
        Outcome get() throws IOException;
    }

    /** While cases are being written, {@code -Dremember=FOLDER} spares Ansible those that have not changed. */
    static Outcome remembered(Case subject, Path site, Source source) throws IOException {
        String folder = System.getProperty("remember");
        if (folder == null) {
            return source.get();
        }
        Path file = Path.of(
                folder, UUID.nameUUIDFromBytes(subject.sections().toString().getBytes(UTF_8)) + ".json");
        if (Files.notExists(file)) {
            Files.createDirectories(file.getParent());
            Files.writeString(file, JSON.writeValueAsString(source.get()).replace(site.toString(), SITE));
        }
        return JSON.readValue(Files.readString(file).replace(SITE, site.toString()), Outcome.class);
    }
}
