package org.woolyprovision.cli;

import java.nio.file.Path;
import java.util.List;
import org.woolyprovision.cli.terminal.Console;

/** The program's entry point. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        System.exit(Program.run(List.of(arguments), Console.system(), Path.of("")));
    }
}
