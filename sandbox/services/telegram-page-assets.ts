export const CHAT_STYLE = `
  body { height: 100dvh; box-sizing: border-box; padding-block: .5rem }
  body, main { display: flex; flex-direction: column } main { flex: 1; min-height: 0 } h1 { margin: .25rem 0 }
  nav { display: flex; flex-wrap: wrap; gap: .25rem; margin-bottom: .5rem }
  nav a { padding: .6rem .7rem; border-radius: 2rem; text-decoration: none; font-size: .9rem }
  nav [aria-current=true] { background: var(--accent); color: white }
  #scroller { flex: 1; overflow-y: auto; display: flex; flex-direction: column-reverse; border-radius: 12px;
    background: light-dark(#e9f0ee, #16201f); padding: .5rem }
  article { margin: .4rem 0; padding: .5rem .75rem; width: fit-content; max-width: 85%; border: 0;
    background: light-dark(white, #283433) }
  article.own { margin-left: auto; background: light-dark(#cdeee5, #14504a) }
  article form { margin: .3rem 0; gap: .3rem; align-items: stretch }
  article form > * { flex: 1 1 auto; text-align: center }
  article form a { padding: .55rem .8rem; border: 1px solid var(--line); border-radius: 8px; text-decoration: none }
  [data-reply] { font-size: .8rem } blockquote { margin: .25rem 0; padding-left: .6rem; border-left: 3px solid var(--line) }
  #problem { margin: 0; color: light-dark(#b3261e, #ffb4ab) } #start button { flex: 1 }
  #composer textarea { flex: 1 1 6rem; resize: none; field-sizing: content; max-height: 8rem; padding-block: .55rem }
  #app { flex: 1 1 100%; display: flex; align-items: center; gap: .5rem; font-size: .8rem } #app select { width: auto }
  #replying { flex: 1 1 100%; text-align: left; font-weight: 400 }
  #attach { flex: none; place-items: center; width: 44px; height: 44px; position: relative;
    border: 1px solid var(--line); border-radius: 8px; box-sizing: border-box }
  #attach:focus-within { outline: 2px solid } #attach input { position: absolute; inset: 0; opacity: 0; cursor: pointer }`;

/** Polls for new and edited messages, and sends forms without leaving the page. */
export const CHAT_SCRIPT = `
  const [log, problem, composer, replying] =
    ["log", "problem", "composer", "replying"].map((id) => document.getElementById(id));
  const path = location.pathname;
  let drawn;

  async function refresh() {
    const messages = await fetch(path + "/messages").then((reply) => reply.text(), () => drawn);
    if (messages !== drawn) log.innerHTML = drawn = messages;
  }

  async function send(body) {
    const reply = await fetch(path, { method: "POST", body }).catch(() => null);
    problem.textContent = !reply ? "The sandbox is not running." : reply.ok ? "" : await reply.text();
    await refresh();
    log.parentElement.scrollTop = 0;
    return reply?.ok;
  }

  function replyTo(id, text) {
    composer.replyTo.value = id;
    replying.hidden = !id;
    replying.textContent = "✕ Replying to: " + text.slice(0, 60);
    composer.text.focus();
  }

  document.addEventListener("submit", async (event) => {
    if (event.target.id === "start") return;
    event.preventDefault();
    const body = new FormData(event.target, event.submitter);
    if (event.target !== composer) return send(body);
    composer.reset();
    composer.app.value = body.get("app");
    replyTo("", "");
    if (!(await send(body))) composer.text.value ||= body.get("text");
  });

  log.addEventListener("click", (event) => {
    const { say, reply, copy } = event.target.dataset;
    if (say || reply) event.preventDefault();
    if (say) send(new URLSearchParams({ text: say }));
    if (reply && composer) replyTo(reply, event.target.parentElement.querySelector("pre").textContent);
    if (copy) navigator.clipboard.writeText(copy);
  });

  replying?.addEventListener("click", () => replyTo("", ""));
  composer?.file.addEventListener("change", () => composer.requestSubmit());
  composer?.text.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    composer.requestSubmit();
  });
  setInterval(refresh, 1000);`;
