package dev.nifimapping.system.database;

import dev.nifimapping.system.server.Loopback;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

final class PostgreSqlServer extends InstalledServer {
    // PostgreSQL refuses to run as root.
    private static final boolean IS_ROOT = System.getProperty("user.name").equals("root");
    private static final String UNPRIVILEGED_USER = "nobody";

    static boolean isInstalled() {
        return Programs.find("initdb").isPresent() && Programs.find("postgres").isPresent();
    }

    PostgreSqlServer() {
        // INT is the fast shutdown; TERM would wait for clients to leave.
        super(Engine.POSTGRESQL, "postgresql", "INT", "postgres");
        try {
            Path passwordFile = Files.writeString(process.home().resolve("password"), Database.PASSWORD);
            if (IS_ROOT) {
                process.prepare(List.of("chown", "-R", UNPRIVILEGED_USER, "."));
            }
            process.prepare(command(
                    "initdb",
                    "--pgdata=data",
                    "--username=" + Database.ADMINISTRATOR,
                    "--pwfile=" + passwordFile,
                    // A SCRAM exchange would double the cost of each of the tests' many connections.
                    "--auth=password",
                    "--encoding=UTF8",
                    "--no-locale",
                    "--no-sync"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Database createDatabase(String name) {
        maintenance.execute("CREATE DATABASE " + name);
        return database(name);
    }

    @Override
    List<String> startCommand() {
        return command(
                "postgres",
                "-D",
                "data",
                "--listen_addresses=" + Loopback.HOST,
                "--port=" + port,
                "--unix_socket_directories=",
                "--fsync=off");
    }

    private static List<String> command(String program, String... arguments) {
        List<String> command = new ArrayList<>();
        if (IS_ROOT) {
            command.addAll(List.of("setpriv", "--reuid=" + UNPRIVILEGED_USER, "--clear-groups"));
        }
        command.add(Programs.require(program));
        command.addAll(List.of(arguments));
        return command;
    }
}
