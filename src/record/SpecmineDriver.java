import java.io.*;
import java.lang.reflect.*;
import java.lang.reflect.Proxy;
import java.net.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.locks.LockSupport;

/**
 * Does what specmine asks, a line at a time; jvm.h gives the protocol. Each instance is a worker
 * thread. The main thread watches the current worker and steps in when a call does not return.
 */
public final class SpecmineDriver extends Thread implements InvocationHandler {
    private static final long MILLISECOND = 1_000_000;
    private static final int MAX_THREADS = 500;
    private static final Object LOCK = new Object();
    private static final Map<String, Member> MEMBERS = new Hashtable<>();
    private static final Map<String, Object> MADE_ONCE = new Hashtable<>();
    private static final Map<Object, Object> STUB_ANSWERS =
        Collections.synchronizedMap(new IdentityHashMap<>());

    private static URL[] classpath;
    private static URLClassLoader loader;
    private static BufferedReader requests;
    private static OutputStream replies;
    private static volatile SpecmineDriver worker;
    private static volatile int ownThreads = 2;
    private static final long BORN = System.nanoTime();
    private static long firstRunTime, lastThreadId;
    private static long pause = MILLISECOND; // between looks at the worker
    private static long threadPatience, sleepPatience; // they shrink with each wait in vain
    private static long longestWait; // that came to an end

    private final List<Object[]> steps = new ArrayList<>(); // each one's result, then its arguments
    private final StringBuffer outcomes = new StringBuffer();
    private volatile long stepStart; // 0 between steps
    private long waited;             // in this step, as far as the main thread has seen
    private boolean blocked;
    private Object[] lastArguments;

    /** Takes the timeout in milliseconds, then the entries of the class path. */
    public static void main(String[] arguments) throws IOException {
        // Not the standard streams, which the class under test may use.
        requests = new BufferedReader(
            new InputStreamReader(new FileInputStream("/dev/fd/3"), StandardCharsets.UTF_8));
        replies = new FileOutputStream("/dev/fd/4");
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        System.setErr(System.out);
        classpath = new URL[arguments.length];
        for (int i = 0; i < classpath.length; i++) // stubs are written to the current folder
            classpath[i] = new File(i == 0 ? "" : arguments[i]).toURI().toURL();
        reload();
        reply("ready");
        watch(Long.parseLong(arguments[0]) * MILLISECOND);
    }

    private static void reload() throws IOException {
        if (loader != null)
            loader.close();
        loader = new URLClassLoader(classpath);
        currentThread().setContextClassLoader(loader);
        MEMBERS.clear();
    }

    private static void watch(long timeout) throws IOException {
        threadPatience = timeout / 10;
        sleepPatience = timeout * 3 / 4;
        for (hire();; LockSupport.parkNanos(pause)) {
            synchronized (LOCK) {
                if (worker.stepStart == 0)
                    continue;
                long elapsed = System.nanoTime() - worker.stepStart;
                if (elapsed > (worker.steps.isEmpty() ? 4 * timeout : timeout))
                    giveUp(worker.outcomes + "H\thangs"); // the first step also loads classes
                State state = worker.isInterrupted() ? State.RUNNABLE : worker.getState();
                if (state == State.WAITING || state == State.TIMED_WAITING && !worker.steps.isEmpty())
                    endWait(elapsed, state == State.TIMED_WAITING);
            }
        }
    }

    /** A wait may end by itself if it has a limit, or if the class has a thread to end it. */
    private static void endWait(long elapsed, boolean timed) throws IOException {
        long threadId = new Thread().getId(); // a gap shows a thread that has come and gone
        boolean mayEnd = timed || worker.waited > 0 || activeCount() > ownThreads
            || threadId != lastThreadId + 1;
        lastThreadId = threadId;
        if (worker.blocked) { // and it ignores interrupts
            reply(worker.outcomes + "B\tblocks");
            ownThreads++;
            hire();
        } else if (mayEnd && elapsed < (timed ? sleepPatience : threadPatience) + 2 * longestWait) {
            worker.waited = elapsed;
        } else {
            worker.blocked = true;
            worker.interrupt();
            pause = MILLISECOND / 8; // what blocked once will do so often
            if (timed)
                sleepPatience = Math.max(5 * MILLISECOND, sleepPatience / 2);
            else
                threadPatience = Math.max(MILLISECOND, threadPatience * 3 / 4);
        }
    }

    /** Whether the threads that earlier runs left behind make a new JVM worth its start. */
    private static boolean isCrowded() {
        long age = System.nanoTime() - BORN;
        if (firstRunTime == 0 && !MEMBERS.isEmpty())
            firstRunTime = age;
        return activeCount() > MAX_THREADS
            || activeCount() > ownThreads && age > 500 * MILLISECOND + 4 * firstRunTime;
    }

    private static void hire() {
        worker = new SpecmineDriver();
        lastThreadId++;
        worker.setContextClassLoader(loader);
        worker.start();
    }

    private static void reply(String line) throws IOException {
        replies.write((line.replace('\n', ' ') + "\n").getBytes(StandardCharsets.UTF_8));
    }

    private static void giveUp(String line) throws IOException {
        reply(line);
        Runtime.getRuntime().halt(0);
    }

    @Override
    public void run() {
        try {
            for (String line; (line = requests.readLine()) != null;) {
                String answer = answer(line.split("\t", -1));
                if (worker != this)
                    return;
                reply(answer);
            }
        } catch (Throwable broken) {
            // The end of the pipe tells specmine.
        }
        Runtime.getRuntime().halt(0);
    }

    private String answer(String[] request) throws IOException {
        try {
            switch (request[0]) {
            case "describe":
                return describe(type(request[1]));
            case "class":
                return steps.get(0)[0].getClass().getName();
            case "reload":
            case "new":
                if (request[0].equals("reload"))
                    reload();
                if (isCrowded())
                    giveUp("R");
                steps.clear();
                STUB_ANSWERS.clear();
                interrupted();
                return perform(request);
            default:
                return perform(request);
            }
        } catch (ReflectiveOperationException | LinkageError | RuntimeException failure) {
            return "!" + failure;
        }
    }

    private String perform(String[] request) throws IOException {
        outcomes.setLength(0);
        String reason = "";
        for (int i = 1; i < request.length; i++) {
            char outcome;
            stepStart = System.nanoTime();
            try {
                outcome = step(Arrays.asList(request[i].split(" ")));
            } catch (Throwable thrown) {
                if (thrown instanceof InvocationTargetException)
                    thrown = thrown.getCause();
                outcome = thrown instanceof OutOfMemoryError ? 'H' : 'X';
                reason = "throws " + (thrown instanceof LinkageError
                                          ? thrown : thrown.getClass().getSimpleName());
            }
            synchronized (LOCK) {
                if (worker != this)
                    return null;
                stepStart = 0;
                longestWait = Math.max(longestWait, blocked ? 0 : waited);
                waited = 0;
                if (blocked) {
                    blocked = false;
                    return outcomes + "B\tblocks";
                }
                outcomes.append(outcome);
                if (outcome == 'H')
                    giveUp(outcomes + "\texhausts memory");
            }
        }
        return outcomes + "\t" + reason;
    }

    private char step(List<String> words) throws Exception {
        Object result = evaluate(words.iterator());
        Object[] kept = new Object[lastArguments.length + 1];
        kept[0] = result;
        System.arraycopy(lastArguments, 0, kept, 1, lastArguments.length);
        steps.add(kept);
        if (result == null)
            return 'N';
        if (result instanceof Boolean)
            return (Boolean) result ? 'T' : 'F';
        if (Integer.valueOf(-1).equals(result) || Long.valueOf(-1).equals(result))
            return 'M';
        boolean empty = result.getClass().isArray() && Array.getLength(result) == 0;
        return empty || steps.size() > 1 && result == steps.get(0)[0] ? 'E' : 'V';
    }

    private Object evaluate(Iterator<String> words) throws Exception {
        String word = words.next(), rest = word.substring(1);
        switch (word.charAt(0)) {
        case '"':
            return URLDecoder.decode(rest, StandardCharsets.UTF_8);
        case '=':
            return literal(rest);
        case '@':
            int dot = rest.indexOf('.');
            Object[] kept = steps.get(Integer.parseInt(rest.substring(0, dot)));
            return kept[Integer.parseInt(rest.substring(dot + 1))];
        case '[':
            Object array = Array.newInstance(type(rest), Integer.parseInt(words.next()));
            for (int i = 0; i < Array.getLength(array); i++)
                Array.set(array, i, evaluate(words));
            return array;
        case '~':
            Object stub = Proxy.newProxyInstance(loader, new Class<?>[] {type(rest)}, this);
            STUB_ANSWERS.put(stub, evaluate(words));
            return stub;
        case '^':
            String bytes = words.next();
            if (!MEMBERS.containsKey(rest + "#new()"))
                Files.write(Path.of(rest + ".class"), Base64.getDecoder().decode(bytes));
            return use(member(rest + "#new()"), words);
        case '!':
            if (!MADE_ONCE.containsKey(rest))
                MADE_ONCE.put(rest, evaluate(Arrays.asList(rest.split(";")).iterator()));
            return MADE_ONCE.get(rest);
        default:
            return use(member(word), words);
        }
    }

    private static Object literal(String text) {
        String value = text.substring(1);
        switch (text.charAt(0)) {
        case 'Z': return Boolean.valueOf(value);
        case 'B': return Byte.valueOf(value);
        case 'S': return Short.valueOf(value);
        case 'C': return (char) Integer.parseInt(value);
        case 'I': return Integer.valueOf(value);
        case 'J': return Long.valueOf(value);
        case 'F': return Float.valueOf(value);
        case 'D': return Double.valueOf(value);
        default: return null;
        }
    }

    private Object use(Member member, Iterator<String> words) throws Exception {
        boolean bound = member instanceof Method && !Modifier.isStatic(member.getModifiers());
        Object receiver = bound ? evaluate(words) : null;
        Object[] arguments =
            new Object[member instanceof Field ? 0 : ((Executable) member).getParameterCount()];
        for (int i = 0; i < arguments.length; i++)
            arguments[i] = evaluate(words);
        lastArguments = arguments;
        if (member instanceof Field)
            return ((Field) member).get(null);
        return member instanceof Method ? ((Method) member).invoke(receiver, arguments)
                                        : ((Constructor<?>) member).newInstance(arguments);
    }

    /** A stub gives its one answer wherever that fits the result type, and otherwise zero. */
    @Override
    public Object invoke(Object stub, Method method, Object[] arguments) {
        if (method.getDeclaringClass() == Object.class)
            return arguments != null ? (Object) (stub == arguments[0])
                : method.getReturnType() == int.class ? (Object) 0 : "stub";
        Class<?> type = method.getReturnType();
        Object answer = STUB_ANSWERS.get(stub);
        Object zero = type == void.class ? null : Array.get(Array.newInstance(type, 1), 0);
        return (zero != null ? zero.getClass() : type).isInstance(answer) ? answer : zero;
    }

    private static Class<?> type(String name) throws ClassNotFoundException {
        if (name.endsWith("[]"))
            return Array.newInstance(type(name.substring(0, name.length() - 2)), 0).getClass();
        for (Class<?> primitive : List.of(boolean.class, byte.class, short.class, char.class,
                                          int.class, long.class, float.class, double.class))
            if (primitive.getName().equals(name))
                return primitive;
        return Class.forName(name, false, loader);
    }

    private static Member member(String word) throws ReflectiveOperationException {
        if (!MEMBERS.containsKey(word)) {
            String[] parts = word.split("[#(,)]");
            Class<?> owner = type(parts[0]);
            Class<?>[] parameters = new Class<?>[parts.length - 2];
            for (int i = 0; i < parameters.length; i++)
                parameters[i] = type(parts[i + 2]);
            Member found = !word.endsWith(")") ? owner.getField(parts[1])
                : parts[1].equals("new")       ? owner.getConstructor(parameters)
                                               : owner.getMethod(parts[1], parameters);
            ((AccessibleObject) found).trySetAccessible();
            MEMBERS.put(word, found);
        }
        return MEMBERS.get(word);
    }

    private static String describe(Class<?> type) {
        StringBuilder text = new StringBuilder(type.isInterface() ? "interface " : "class ");
        text.append(type.getSimpleName());
        appendSupertypes(text, type);
        if (!Modifier.isAbstract(type.getModifiers()))
            for (Constructor<?> constructor : type.getConstructors())
                append(text, "constructor new", type, type, constructor.getParameterTypes());
        for (Method method : type.getMethods()) {
            String kind = Modifier.isStatic(method.getModifiers()) ? "static "
                : method.isBridge()                                ? "bridge "
                                                                   : "method ";
            append(text, kind + method.getName(), method.getDeclaringClass(),
                   method.getReturnType(), method.getParameterTypes());
        }
        for (Field field : type.getFields())
            if (Modifier.isStatic(field.getModifiers()))
                append(text, "constant " + field.getName(), type, field.getType());
        return text.toString();
    }

    private static void appendSupertypes(StringBuilder text, Class<?> type) {
        for (; type != null; type = type.getSuperclass()) {
            text.append(' ').append(type.getTypeName());
            for (Class<?> implemented : type.getInterfaces())
                appendSupertypes(text, implemented);
        }
    }

    private static void append(StringBuilder text, String member, Class<?> owner, Class<?> result,
                               Class<?>... parameters) {
        text.append('\t' + member + ' ' + owner.getTypeName() + ' ' + result.getTypeName());
        for (Class<?> parameter : parameters)
            text.append(' ').append(parameter.getTypeName());
    }
}
