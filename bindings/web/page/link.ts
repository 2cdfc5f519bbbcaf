/** A puzzle in a link's fragment, which a browser never sends to a server: deflated, in URL-safe base 64. */

const START = "#puzzle=";
const MOST_BYTES = 16 << 20;

export async function linkTo(source: string): Promise<string> {
  const packed = new Blob([source]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const code = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return new URL(START + code.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""), location.href).href;
}

/** A link that was copied from a sentence may have brackets, quotes or a full stop round it. */
export function isLink(text: string): boolean {
  return /^[\p{P}<]*(https?:\/\/\S*)?#puzzle=\S*$/u.test(text.trim());
}

export async function sourceOf(link: string): Promise<string> {
  let size = 0;
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream): void {
      size += chunk.length;
      if (size > MOST_BYTES) stream.error();
      else stream.enqueue(chunk);
    },
  });
  try {
    const code = /^[\w-]*/.exec(link.slice(link.indexOf(START) + START.length))?.[0] ?? "";
    const bytes = Uint8Array.from(atob(code.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
    const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    return await new Response(unpacked.pipeThrough(bounded)).text();
  } catch {
    throw new Error(
      size > MOST_BYTES
        ? "This link holds more than the limit of 16 MiB."
        : "This link is damaged. It may have been cut short when it was copied.",
    );
  }
}
