package org.woolyprovision.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.woolyprovision.cli.terminal.Console;
import org.woolyprovision.cli.terminal.Output;
import org.woolyprovision.lab.Lab;
import org.woolyprovision.lab.Result;

/**
 * Runs the program again and again in one JVM inside a lab, since a short run is mostly Java starting. Each run has its
 * own connections and reads everything anew.
 */
public final class RepeatedRuns implements AutoCloseable {
    private final Process process;

    public RepeatedRuns(Lab lab) {
        try {
            process = new ProcessBuilder(
                            Lab.CHECKOUT.resolve("scripts/lab").toString(),
                            "run",
                            lab.site().toString(),
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-XX:TieredStopAtLevel=1",
                            "-XX:+UseSerialGC",
                            "-cp",
                            Lab.CHECKOUT.resolve("cli/target/wooly-provision.jar") + ":"
                                    + Lab.CHECKOUT.resolve("integration-tests/target/test-classes"),
                            RepeatedRuns.class.getName())
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Result run(List<String> arguments) {
        try {
            DataOutputStream requests = new DataOutputStream(process.getOutputStream());
            requests.writeUTF(String.join("\0", arguments));
            requests.flush();
            DataInputStream replies = new DataInputStream(process.getInputStream());
            return new Result(arguments, replies.readInt(), text(replies), text(replies));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    private static String text(DataInputStream in) throws IOException {
        return new String(in.readNBytes(in.readInt()), UTF_8);
    }

    /** One run in this JVM. */
    public static Result here(List<String> arguments, Path folder) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Console console = new Console(
                new Output(out, false), new Output(err, false), InputStream.nullInputStream(), false, Optional.empty());
        int exitCode = Program.run(arguments, console, folder);
        return new Result(arguments, exitCode, out.toString(UTF_8), err.toString(UTF_8));
    }

    public static void main(String[] unused) throws IOException {
        DataInputStream requests = new DataInputStream(System.in);
        DataOutputStream replies = new DataOutputStream(System.out);
        while (true) {
            Result result = here(List.of(requests.readUTF().split("\0")), Path.of(""));
            replies.writeInt(result.exitCode());
            for (String text : List.of(result.stdout(), result.stderr())) {
                byte[] bytes = text.getBytes(UTF_8);
                replies.writeInt(bytes.length);
                replies.write(bytes);
            }
            replies.flush();
        }
    }
}
