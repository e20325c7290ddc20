// Tells a browser that is too old for the page so. It must run in any browser, so it is written in ES5.

(function () {
  // The last of these came with Safari 15.4, Chrome 97 and Firefox 104, which also have all the syntax in use.
  if (typeof [].findLast === 'function' && typeof HTMLDialogElement === 'function' && window.WebSocket) return;
  var language = navigator.language.slice(0, 2);
  var message = document.getElementById('too-old-' + language) || document.getElementById('too-old-en');
  var page = document.getElementById('page');
  if (message) message.removeAttribute('hidden');
  if (page) document.body.removeChild(page);
})();
