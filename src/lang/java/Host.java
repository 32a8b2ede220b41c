package markwell.host;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Properties;
import java.util.TimeZone;
import java.util.concurrent.locks.LockSupport;

/**
 * Runs one program's main again and again in one JVM, each time in a class loader of its own.
 * Whatever it cannot do exactly as a new JVM would, it declines, and the case is run cold.
 * It is compiled with each submission, so it keeps to Java 8 and to little code.
 */
public final class Host extends ClassLoader implements Runnable {
    // How a run ended; build/warm.rs has the same numbers.
    private static final int EXITED = 0;
    private static final int WANTS_MORE = 1;
    private static final int UNSURE = 2;
    private static final int DECLINED = 3;
    private static final int NEVER_WARM = 4;

    /** Each run can leave a parked thread and open files behind. */
    private static final int MOST_RUNS = 400;

    /** The parts of the platform that a program may use here, apart from COLD_NAMES. */
    private static final String[] WARM_PACKAGES = {
        "java/lang/", "java/lang/annotation/", "java/lang/invoke/", "java/lang/reflect/",
        "java/lang/runtime/", "java/io/", "java/nio/", "java/nio/charset/", "java/nio/file/",
        "java/nio/file/attribute/", "java/math/", "java/text/", "java/time/", "java/time/format/",
        "java/time/temporal/", "java/util/", "java/util/concurrent/", "java/util/concurrent/atomic/",
        "java/util/function/", "java/util/random/", "java/util/regex/", "java/util/stream/",
        "java/awt/", "java/awt/geom/",
    };

    private static final String[] PLATFORM = {"java/", "javax/", "jdk/", "sun/", "com/sun/"};

    /** With a name that starts like one of these, a class can tell that it shares its JVM. */
    private static final String[] COLD_NAMES = {
        // The process and its streams.
        "java/io/FileDescriptor", "java/io/Console", "java/lang/IO", "java/lang/Process",
        "java/lang/SecurityManager", "getRuntime", "deleteOnExit", "inheritedChannel", "/dev/",
        "/proc/", "getProperties", "java.class.path", "sun.",
        // How it was loaded and called.
        "java/lang/ClassLoader", "java/lang/StackWalker", "java/lang/ThreadGroup",
        "java/util/ServiceLoader", "getClassLoader", "getModule", "getProtectionDomain",
        "getStackTrace",
        // Its speed and its memory.
        "nanoTime", "currentTimeMillis", "java/time/Instant", "finalize",
        "java/lang/OutOfMemoryError", "java/lang/StackOverflowError",
        // The identity of objects that outlive a run.
        "java/util/IdentityHashMap", "identityHashCode",
    };

    /** With one of these, an identity hash can decide what a program does. */
    private static final String[] HASH_NAMES = {
        "java/util/Hash", "java/util/WeakHash", "java/util/Properties",
        "java/util/concurrent/ConcurrentHash", "toSet", "toMap", "toConcurrent", "toUnmodifiable",
        "groupingBy",
    };

    /** These enums keep the identity hashes that an earlier run gave them. */
    private static final String[] LASTING_KEYS = {
        "java/time/", "java/math/RoundingMode", "java/util/concurrent/TimeUnit",
    };

    private static final HashMap<String, byte[]> CLASSES = new HashMap<>();
    private static final DataOutputStream REPLIES =
            new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));
    private static File folder;
    private static String mainClass;
    private static int runs;
    private static boolean usesHashes;
    private static boolean hasLastingKeys;
    private static volatile Host current;

    private final ThreadGroup threads = new ThreadGroup("main");
    private final Sink stdout = new Sink();
    private final Sink stderr = new Sink();
    private final ByteArrayOutputStream marks = new ByteArrayOutputStream();
    private final boolean byLine;
    private final boolean stopsAtEnd;
    private final int outputLimit;
    private final String[] arguments;
    private final byte[] input;
    private final long started;
    private boolean hasReplied;
    private long firstThread;
    /** The identity hash that comes next, unless the program has made one. */
    private int nextHash;

    private Host(DataInputStream request) throws IOException {
        super(ClassLoader.getSystemClassLoader().getParent());
        byLine = request.readBoolean();
        stopsAtEnd = request.readBoolean();
        outputLimit = request.readInt();
        arguments = new String[request.readInt()];
        for (int index = 0; index < arguments.length; index++) {
            arguments[index] = new String(readBytes(request, request.readInt()), "UTF-8");
        }
        input = readBytes(request, request.readInt());
        started = System.nanoTime();
    }

    /** Takes the program's folder and its main class, then serves requests from stdin. */
    public static void main(String[] words) throws IOException, InterruptedException {
        folder = new File(words[0]);
        mainClass = words[1];
        DataInputStream requests = new DataInputStream(System.in);
        Properties properties = System.getProperties();
        Locale locale = Locale.getDefault();
        while (true) {
            Host run = new Host(requests);
            current = run;
            System.setProperties((Properties) properties.clone());
            Locale.setDefault(locale);
            TimeZone.setDefault(null);
            Thread.setDefaultUncaughtExceptionHandler(null);
            System.setIn(new BufferedInputStream(run.new Source()));
            System.setOut(new PrintStream(new BufferedOutputStream(run.stdout, 128), true, "UTF-8"));
            System.setErr(new PrintStream(new BufferedOutputStream(run.stderr, 128), true, "UTF-8"));
            Thread main = new Thread(run.threads, run, "main");
            main.setContextClassLoader(run);
            synchronized (run.marks) {
                main.start();
                while (!run.hasReplied) {
                    run.marks.wait();
                }
            }
        }
    }

    /** What a program's calls to System.exit are linked to. Like that, it never returns. */
    public static void exit(int status) {
        current.stop(EXITED, status & 0xff);
    }

    @Override
    public void run() {
        int status = 0;
        try {
            Method main = loadClass(mainClass).getMethod("main", String[].class);
            if (main.getReturnType() != void.class || !Modifier.isStatic(main.getModifiers())) {
                stop(NEVER_WARM, 0);
            }
            main.setAccessible(true);
            // The JVM itself hashes this when the program first uses another class.
            main.getDeclaringClass().getProtectionDomain().hashCode();
            firstThread = newThreadId();
            nextHash = newHash() + 1;
            main.invoke(null, (Object) arguments);
        } catch (InvocationTargetException wrapper) {
            Throwable thrown = wrapper.getCause();
            // The message of a failed cast names the class loader.
            if (thrown instanceof VirtualMachineError || thrown.toString().contains("open files")
                    || thrown.toString().contains("markwell.host")) {
                stop(DECLINED, 0);
            }
            Thread.currentThread().getUncaughtExceptionHandler()
                    .uncaughtException(Thread.currentThread(), thrown);
            status = 1;
        } catch (Throwable unusualStart) {
            stop(NEVER_WARM, 0);
        }
        reply(EXITED, status);
    }

    /** Threads are numbered in order, so two numbers tell whether any was made in between. */
    @SuppressWarnings("deprecation")
    private static long newThreadId() {
        return new Thread("").getId();
    }

    /** This JVM is started so that it numbers identity hashes in order too. */
    private static int newHash() {
        return new Object().hashCode();
    }

    /** The ending itself, unless a new JVM might have come to another. */
    private int checked(int ending) {
        if (ending >= DECLINED) {
            return ending;
        }
        boolean madeHashes = newHash() != nextHash;
        if (newThreadId() != firstThread + 1 || (usesHashes && hasLastingKeys)) {
            return NEVER_WARM;
        }
        // Object.toString prints a hash after an at sign, and a stack trace shows this class.
        String printed = stdout.kept.toString();
        boolean showsHashes = usesHashes || printed.contains("@");
        return (madeHashes && showsHashes) || printed.contains("markwell.host") ? UNSURE : ending;
    }

    /** Ends the run as a dying process would: no finally block runs, and nothing is flushed. */
    private void stop(int ending, int status) {
        reply(ending, status);
        while (true) {
            LockSupport.park();
            Thread.interrupted();
        }
    }

    private void reply(int claimed, int status) {
        synchronized (marks) {
            if (hasReplied) {
                return;
            }
            int ending = checked(claimed);
            boolean stays = ++runs < MOST_RUNS && ending < DECLINED;
            ByteArrayOutputStream[] parts = {marks, stdout.kept, stderr.kept};
            try {
                REPLIES.writeBoolean(stays);
                REPLIES.writeInt(6 + 4 * parts.length + marks.size() + parts[1].size() + parts[2].size());
                REPLIES.write(ending);
                REPLIES.write(status);
                // The first run is as slow as any new JVM's, so its time says nothing.
                REPLIES.writeInt(runs == 1 ? 0 : (int) ((System.nanoTime() - started) / 1_000_000));
                for (ByteArrayOutputStream part : parts) {
                    REPLIES.writeInt(part.size());
                    part.writeTo(REPLIES);
                }
                REPLIES.flush();
            } catch (Throwable lost) {
                stays = false;
            }
            if (!stays) {
                Runtime.getRuntime().halt(0);
            }
            hasReplied = true;
            marks.notifyAll();
        }
    }

    /** The hashes that loading a class makes are not the program's. */
    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        int made = newHash() - nextHash;
        try {
            return super.loadClass(name, resolve);
        } finally {
            nextHash = newHash() + 1 - made;
        }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (name.equals(Host.class.getName())) {
            return Host.class;
        }
        byte[] bytes = CLASSES.get(name);
        if (bytes == null) {
            File file = new File(folder, name.replace('.', '/').concat(".class"));
            try (DataInputStream stream = new DataInputStream(new FileInputStream(file))) {
                bytes = linked(readBytes(stream, (int) file.length()));
            } catch (IOException missing) {
                throw new ClassNotFoundException(name);
            }
            CLASSES.put(name, bytes);
        }
        Class<?> defined = defineClass(name, bytes, 0, bytes.length);
        // The JVM would hash it when it is first used, which would count against the program.
        defined.hashCode();
        return defined;
    }

    @Override
    protected URL findResource(String name) {
        return ClassLoader.getSystemResource(name);
    }

    /** Vets a class, and points its System.exit here by adding two entries to its constant pool. */
    private byte[] linked(byte[] bytes) throws IOException {
        ByteBuffer pool = ByteBuffer.wrap(bytes);
        int count = pool.getChar(8);
        int[] starts = new int[count];
        String[] texts = new String[count];
        int at = 10;
        for (int index = 1; index < count; index++) {
            starts[index] = at;
            int tag = bytes[at];
            if (tag == 1) {
                texts[index] = new String(bytes, at + 3, pool.getChar(at + 1), "ISO-8859-1");
                at += texts[index].length();
                vet(texts[index]);
            }
            // The size of an entry for each tag; a long or a double also takes two places.
            at += "030559933555500435533".charAt(tag) - '0';
            index += tag == 5 || tag == 6 ? 1 : 0;
        }
        for (int start : starts) {
            if (start == 0 || (bytes[start] != 10 && bytes[start] != 11)) {
                continue;
            }
            String owner = texts[pool.getChar(starts[pool.getChar(start + 1)] + 1)];
            String method = texts[pool.getChar(starts[pool.getChar(start + 3)] + 1)];
            // A switch on a string asks for its hash, which follows from its characters.
            usesHashes |= !owner.equals("java/lang/String")
                    && Arrays.asList("hash", "hashCode", "deepHashCode").contains(method);
            if (owner.equals("java/lang/System") && method.equals("exit")) {
                pool.putChar(start + 1, (char) (count + 1));
            } else if (owner.equals("java/lang/Thread")
                    ? !Arrays.asList("sleep", "currentThread", "interrupt").contains(method)
                    : owner.equals("java/lang/String") && method.equals("intern")) {
                stop(NEVER_WARM, 0);
            }
        }
        pool.putChar(8, (char) (count + 2));
        ByteArrayOutputStream result = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(result);
        out.write(bytes, 0, at);
        out.write(1);
        out.writeUTF("markwell/host/Host");
        out.write(7);
        out.writeChar(count);
        out.write(bytes, at, bytes.length - at);
        return result.toByteArray();
    }

    /** Takes note of one name or text in a class of the program's. */
    private void vet(String name) {
        String itsPackage = name.substring(0, name.lastIndexOf('/') + 1);
        if (startsWithAny(name, COLD_NAMES)
                || (startsWithAny(name, PLATFORM) && !Arrays.asList(WARM_PACKAGES).contains(itsPackage))) {
            stop(NEVER_WARM, 0);
        }
        usesHashes |= startsWithAny(name, HASH_NAMES);
        hasLastingKeys |= startsWithAny(name, LASTING_KEYS);
    }

    private static boolean startsWithAny(String name, String[] starts) {
        for (String start : starts) {
            if (name.startsWith(start)) {
                return true;
            }
        }
        return false;
    }

    private static byte[] readBytes(DataInputStream stream, int length) throws IOException {
        byte[] bytes = new byte[length];
        stream.readFully(bytes);
        return bytes;
    }

    private final class Sink extends OutputStream {
        final ByteArrayOutputStream kept = new ByteArrayOutputStream();

        @Override
        public void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int start, int length) {
            if (kept.size() + length > outputLimit) {
                stop(DECLINED, 0);
            }
            kept.write(bytes, start, length);
        }
    }

    /** Behaves as the pipe would that a cold run reads from. */
    private final class Source extends InputStream {
        private int position;
        private int released = byLine ? 0 : input.length;
        private boolean hasEnded = !byLine;

        @Override
        public int available() {
            return released - position;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
        }

        @Override
        public int read(byte[] bytes, int start, int most) throws IOException {
            if (available() == 0 && !hasEnded) {
                new DataOutputStream(marks).writeInt(stdout.kept.size());
                hasEnded = released == input.length;
                if (hasEnded && stopsAtEnd) {
                    stop(WANTS_MORE, 0);
                }
                while (released < input.length && input[released++] != '\n') {
                    continue;
                }
            }
            int length = Math.min(most, available());
            System.arraycopy(input, position, bytes, start, length);
            position += length;
            return length == 0 ? -1 : length;
        }
    }
}
