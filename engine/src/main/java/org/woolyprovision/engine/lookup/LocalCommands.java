package org.woolyprovision.engine.lookup;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.input.SizeLimit;

/** Runs the commands of {@code pipe} and {@code lines}, through {@code sh} on the control machine. */
record LocalCommands(LookupRun machine, Path folder) {
    private static final int MOST_BYTES = SizeLimit.HELD.bytes();

    String output(String command) {
        if (!machine.runsCommands() || Foresight.isOn()) {
            throw new UnknownValueException("it needs the output of a command on the control machine");
        }
        // As in Ansible, the command's complaints and prompts go to the terminal.
        ProcessBuilder builder =
                new ProcessBuilder("/bin/sh", "-c", command).redirectError(ProcessBuilder.Redirect.INHERIT);
        if (folder.getFileSystem().equals(FileSystems.getDefault())) {
            builder.directory(folder.toAbsolutePath().toFile());
        }
        try {
            Process process = builder.start();
            try (InputStream output = process.getInputStream()) {
                process.getOutputStream().close();
                byte[] bytes = output.readNBytes(MOST_BYTES + 1);
                if (bytes.length > MOST_BYTES) {
                    throw new InputException(
                            "the command of a lookup wrote more than " + (MOST_BYTES >> 20) + " MiB",
                            "have it write to a file");
                }
                int status = process.waitFor();
                if (status != 0) {
                    throw new InputException(
                            "the command of a lookup ended with exit code " + status,
                            "try it on the control machine, or add errors='ignore'");
                }
                return new String(bytes, StandardCharsets.UTF_8);
            } finally {
                process.destroy();
            }
        } catch (IOException e) {
            throw new InputException(
                    "cannot run the command of a lookup: " + e.getMessage(), "check that /bin/sh can be started");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("the run was interrupted", e);
        }
    }
}
