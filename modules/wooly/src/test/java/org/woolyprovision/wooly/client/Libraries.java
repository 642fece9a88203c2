package org.woolyprovision.wooly.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.woolyprovision.engine.module.SourceFile;
import org.woolyprovision.wooly.archive.Packer;

/** Stand-ins for WoolyAI's closed libraries: an ELF header and some text. */
public final class Libraries {
    public static final List<String> NAMES = List.of("libpreload.so", "libwooly.so");
    static final int X86_64 = 62;

    private Libraries() {}

    static byte[] elf(int machine, String text) {
        ByteBuffer file = ByteBuffer.allocate(256).order(ByteOrder.LITTLE_ENDIAN);
        file.put("\177ELF\2\1".getBytes(UTF_8)).putShort(18, (short) machine);
        file.putLong(40, 192).putShort(58, (short) 64).putShort(60, (short) 1);
        return file.put(64, text.getBytes(UTF_8)).array();
    }

    static byte[] elf(String text) {
        return elf(X86_64, text);
    }

    public static ClientSource folder(Path folder, int machine) throws IOException {
        Files.createDirectories(folder);
        for (String name : NAMES) {
            Files.write(folder.resolve(name), elf(machine, name));
        }
        return at(folder);
    }

    public static ClientSource at(Path path) {
        SourceFile file = new SourceFile(path, path.getFileName().toString());
        return new ClientSource(Optional.empty(), Optional.empty(), Optional.of(file), "", NAMES, Optional.empty());
    }

    static Packer packed() {
        Packer packer = new Packer();
        NAMES.forEach(name -> packer.file("./release/lib/" + name, elf(name)));
        return packer;
    }

    static void assertWhole(Map<String, Path> libraries) {
        assertThat(libraries.keySet()).containsExactlyElementsOf(NAMES);
        libraries.forEach((name, file) -> assertThat(file).hasBinaryContent(elf(name)));
    }
}
