// Brings the game to the front when its notification is pressed. It caches nothing and handles no requests.

addEventListener('notificationclick', (/** @type {any} */ event) => {
  const [{ clients }, { tag, data }] = [/** @type {any} */ (self), event.notification];
  const bringForward = async () => {
    const tabs = await clients.matchAll({ type: 'window', includeUncontrolled: true });
    const tab = tabs.find((/** @type {{url: string}} */ { url }) => new URL(url).pathname === tag);
    await (tab ? tab.focus() : clients.openWindow(data));
  };
  event.notification.close();
  event.waitUntil(bringForward());
});
