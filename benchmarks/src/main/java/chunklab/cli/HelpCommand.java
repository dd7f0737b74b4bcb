package chunklab.cli;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "help",
        description = "Explains a command, or lists them all.",
        footer = Subcommand.EXAMPLE + "help tune")
final class HelpCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(arity = "0..1", paramLabel = "COMMAND", description = "Default: a list of the commands.")
    private @Nullable String name;

    @Override
    public Integer call() {
        CommandLine top = spec.parent().commandLine();
        CommandLine command = name == null ? top : top.getSubcommands().get(name);
        if (command == null) {
            throw new IllegalArgumentException(WrongCall.unknownCommand(String.valueOf(name), top));
        }
        command.usage(top.getOut());
        return Main.OK;
    }
}
