import java.io.*;
import java.util.*;
import java.util.function.IntConsumer;
import shapes.Square;

/** Does what its first argument names. Every loop has a bound. */
public class Behaviours {
    enum Suit { CLUBS, DIAMONDS, HEARTS, SPADES }

    record Point(int x, int y) implements Serializable {}

    static class Unready {
        static int value = Integer.parseInt("none");
    }

    // These are loaded only in their own modes, so that the others can stay warm.
    static class Descriptor {
        static void print() throws IOException {
            new FileOutputStream(FileDescriptor.out).write("direct".getBytes());
        }
    }

    static class Hook {
        static void add() {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> say("hook")));
        }
    }

    static class Threads {
        static void run(Runnable work) throws InterruptedException {
            Thread thread = new Thread(work);
            thread.start();
            thread.join();
        }

        static void start(boolean isDaemon, Runnable work) {
            Thread thread = new Thread(work);
            thread.setDaemon(isDaemon);
            thread.start();
        }

        static void handleByExit() {
            Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> System.exit(7));
        }

        static String name() {
            return Thread.currentThread().getName();
        }
    }

    static class Hashes {
        static Object suits() {
            return new HashSet<>(Arrays.asList(Suit.values()));
        }

        static Object words() {
            return new HashSet<>(Arrays.asList("b", "a"));
        }
    }

    static class Origin {
        static boolean isKnown() {
            return Origin.class.getProtectionDomain().getCodeSource().getLocation() != null;
        }
    }

    /** A flag in the platform's own classes lasts as long as the JVM. Only reflection gets there warm. */
    static String mark() throws ReflectiveOperationException {
        Class<?> owner = Class.forName("java.net.URLConnection");
        Object wasSet = owner.getMethod("getDefaultAllowUserInteraction").invoke(null);
        owner.getMethod("setDefaultAllowUserInteraction", boolean.class).invoke(null, true);
        return wasSet.equals(true) ? "used" : "new";
    }

    static int runs;
    static int[] table;

    static {
        if (new File("unready").exists()) {
            throw new IllegalStateException("unready");
        }
    }

    static void say(Object text) {
        System.out.println(text);
    }

    static int depth(int levels) {
        return levels == 0 ? 0 : 1 + depth(levels - 1);
    }

    static void pause(int milliseconds) {
        try {
            Thread.sleep(milliseconds);
        } catch (InterruptedException unexpected) {
            throw new IllegalStateException(unexpected);
        }
    }

    static void fillTable() {
        table = new int[10_000_000];
        say("filled");
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "mark" -> say(mark());
            case "static" -> say(++runs);
            case "exit" -> {
                System.out.print("bye");
                System.exit(Integer.parseInt(args[1]));
            }
            case "exit-finally" -> {
                try {
                    System.exit(0);
                } finally {
                    say("finally");
                }
            }
            case "exit-caught" -> {
                try {
                    System.exit(0);
                } catch (Throwable caught) {
                    say("caught");
                }
            }
            case "exit-reference" -> {
                IntConsumer quit = System::exit;
                quit.accept(4);
            }
            case "exit-thread" -> {
                Threads.run(() -> System.exit(5));
                say("survived");
            }
            case "exit-reflection" -> System.class.getMethod("exit", int.class).invoke(null, 6);
            case "throw" -> throw new IllegalStateException("thrown");
            case "throw-static" -> say(Unready.value);
            case "throw-thread" -> Threads.run(() -> say(1 / runs));
            case "handler" -> {
                Threads.handleByExit();
                throw new IllegalStateException("handled");
            }
            case "recurse" -> say(depth(Integer.parseInt(args[1])));
            case "hoard" -> say(new long[40][1_000_000].length);
            case "spin" -> {
                for (long end = new Date().getTime() + 30_000; new Date().getTime() < end; ) {
                    runs++;
                }
            }
            case "print" -> System.out.print("0123456789".repeat(Integer.parseInt(args[1])));
            case "count" -> say(System.in.readAllBytes().length);
            case "daemon" -> Threads.start(true, () -> pause(30_000));
            case "late" -> Threads.start(false, () -> {
                pause(200);
                say("late");
            });
            case "close" -> {
                say("open");
                System.in.close();
                System.out.close();
                System.err.close();
                say("closed");
            }
            case "replace" -> {
                System.setIn(new ByteArrayInputStream("other".getBytes()));
                say(new Scanner(System.in).next());
                System.setOut(System.err);
                say("aside");
            }
            case "echo" -> say(new Scanner(System.in).nextLine());
            case "unflushed" -> new PrintWriter(System.out).println("lost");
            case "open-file" -> {
                Writer kept = new FileWriter("kept");
                kept.write("kept");
                kept.flush();
                new FileWriter("lost").write("lost");
            }
            case "list" -> say(Arrays.toString(new File(".").list()));
            case "descriptor" -> Descriptor.print();
            case "hook" -> Hook.add();
            case "unsettle" -> {
                System.setProperty("colour", "red");
                Locale.setDefault(Locale.GERMANY);
                TimeZone.setDefault(TimeZone.getTimeZone("Asia/Tokyo"));
                Thread.currentThread().interrupt();
                System.out.printf("%.1f", 1.5);
            }
            case "settings" -> System.out.printf("%s %.1f %tH", System.getProperty("colour"),
                    1.5, new Date(0));
            case "lengths" -> {
                for (String text : List.of(args[1], new Scanner(System.in).nextLine())) {
                    say(text + " " + text.length());
                }
            }
            case "language" -> {
                say(Arrays.stream(Suit.values()).map(suit -> suit.name().length()).toList());
                say(new Point(1, 2) + " " + Suit.valueOf("HEARTS") + " " + new Square(3).area());
            }
            case "serialise" -> {
                try (ObjectOutputStream out = new ObjectOutputStream(new FileOutputStream("p"))) {
                    out.writeObject(new Point(1, 2));
                }
                say((Point) new ObjectInputStream(new FileInputStream("p")).readObject());
            }
            case "resource" -> say(new Scanner(Square.class.getResourceAsStream("name.txt")).next());
            case "thread-name" -> Threads.run(() -> say(Threads.name()));
            case "table-in-thread" -> {
                Threads.run(Behaviours::fillTable);
                System.exit(0);
            }
            case "table-caught" -> {
                try {
                    fillTable();
                } catch (Throwable caught) {
                    say("Something went wrong.");
                }
                System.exit(0);
            }
            case "cast" -> say((Square) (Object) new Point(1, 2));
            case "hash-order" -> say(Hashes.suits());
            case "hash-words" -> say(Hashes.words() + " " + mark());
            case "origin" -> say(Origin.isKnown());
            case "parallel" -> say(java.util.stream.IntStream.range(0, 99).parallel().sum() + mark());
            case "deep" -> say(depth(100_000) + mark());
            case "large" -> say(new byte[50 << 20].length + mark());
            case "slow" -> {
                for (long turn = 0; turn < 300_000_000; turn++) {
                    runs = 31 * runs + 1;
                }
                say(mark());
            }
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
